from pixies.commands.main import main

raise SystemExit(main())
