"""`python -m perceptron` is the `perceptron` command."""

from perceptron.cli import main

raise SystemExit(main())
