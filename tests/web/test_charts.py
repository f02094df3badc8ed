from companion.web.charts import LABEL_GAP, line_chart


def test_level_lines_get_short_labels_that_do_not_overlap():
    level = [(0, 0), (1, 5)]
    chart = line_chart(dict.fromkeys(["Ann", "Bartholomew", "Marta & Priya"], level), "", "")
    assert [series.label for series in chart.series] == ["Ann", "Barthol…", "Mar & Pri"]
    top, middle, bottom = (series.label_y for series in chart.series)
    assert min(middle - top, bottom - middle) >= LABEL_GAP
