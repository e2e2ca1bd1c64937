"""`python -m logitlab`, for where the `logitlab` script is not on PATH."""

from logitlab.cli import main

raise SystemExit(main())
