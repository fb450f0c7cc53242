"""Compiles a typst template. It reads JSON with `source`, `fonts` and `inputs`, and writes the PDF."""

import json
import sys
from pathlib import Path

import typst


def main() -> None:
    order = json.load(sys.stdin.buffer)
    source = Path(order["source"])
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=order["fonts"])
    compiler = typst.Compiler(root=source.parent, font_paths=fonts)
    pdf = compiler.compile(source, format="pdf", sys_inputs=order["inputs"])
    assert isinstance(pdf, bytes)
    sys.stdout.buffer.write(pdf)


if __name__ == "__main__":
    main()
