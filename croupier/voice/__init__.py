"""The calls, spoken offline."""

import vision  # noqa: F401  Piper runs on ONNX Runtime, whose telemetry this turns off.
