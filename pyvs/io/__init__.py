"""Tables, taxonomy files and model files."""
