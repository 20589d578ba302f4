"""The plinth that a sabot stands on, with the camera that reads its cards."""
