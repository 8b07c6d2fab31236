from wordrung.cli.main import main

main()
