#!/usr/bin/env python3
from mathgames.cli import main

if __name__ == "__main__":
    main()
