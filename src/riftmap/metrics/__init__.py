"""From a CodeModel or a History to a MetricTable."""
