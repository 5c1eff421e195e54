"""One module or package for each feature. None imports another: they go through `app.routes`."""
