from course_utils.commands import main

raise SystemExit(main())
