"""Pixels in, cards seen out. Knows no rules: it must be able to see a wrong draw."""

import os

# With these transforms on, Windows can take a minute to open a webcam. OpenCV reads this only as it is imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# Our pictures are too small to gain from more threads, which spin on the other camera's core. It is read as early.
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
# ONNX Runtime stores a device id and queues events for upload as it is imported, before any call could stop it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
