"""Where pictures come from: cameras, streams, recordings and photos."""
