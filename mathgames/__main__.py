from mathgames.cli import main

main()
