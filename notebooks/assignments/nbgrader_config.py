"""Settings for nbgrader's own tools. `bayes-workbook assign` and `grade` read them too."""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "bayes-workbook"
c.Execute.timeout = 20
