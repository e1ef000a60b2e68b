#!/usr/bin/env python
from scorecast.cli import main

if __name__ == "__main__":
    main()
