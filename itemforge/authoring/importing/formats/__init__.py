"""The importers, found by walking this folder. Each module defines IMPORTER."""
