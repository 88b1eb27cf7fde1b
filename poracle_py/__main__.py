from poracle_py.cli.app import main

main()
