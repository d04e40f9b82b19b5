"""The operator's pages at /admin/, in English. They show no cards and no chat."""
