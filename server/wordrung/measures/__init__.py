"""From a document to numbers: level profile, features, estimate and cohesion."""
