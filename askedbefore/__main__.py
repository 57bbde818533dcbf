from askedbefore.cli import main

main()
