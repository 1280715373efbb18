"""Text in, vectors out, by a sentence-embedding model in ONNX Runtime."""
