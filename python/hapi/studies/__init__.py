"""What the studies share. Each study is a subpackage; its features are SQL, and Python splits, fits and draws."""
