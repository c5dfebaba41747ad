from wikiweave.cli.main import main

main()
