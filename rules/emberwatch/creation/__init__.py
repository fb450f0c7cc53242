"""Making a character: the build, its checks, and filling it in."""
