#!/usr/bin/env python3
from sfcweb.cli import main

if __name__ == "__main__":
    main()
