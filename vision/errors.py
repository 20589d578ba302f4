class VisionError(Exception):
    """A picture, video, camera or model that cannot be used. Its text is one line: what, why and what to do."""
