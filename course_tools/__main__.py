from course_tools import main

raise SystemExit(main())
