"""The trained weights, as ONNX files. README.md beside them is the model card."""

from pathlib import Path

FOLDER = Path(__file__).parent
