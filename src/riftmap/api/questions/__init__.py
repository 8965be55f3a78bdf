"""The work behind the methods of `Analysis`. Each module loads its numeric libraries, and so is loaded late."""
