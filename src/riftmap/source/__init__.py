"""From a tree of files to a CodeModel: discover, extract, link."""
