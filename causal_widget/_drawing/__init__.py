"""From a comparison to a scene, and from a scene to figures and reports."""
