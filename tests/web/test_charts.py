from companion.web.charts import SIZE, line_chart


def test_the_key_follows_the_lines_ends_and_each_keeps_its_style():
    chart = line_chart({"Ann": [(0, 0), (2, 5)], "Bo": [(0, 0), (1, 20)]}, "", "", target=40)
    assert [(series.name, series.style) for series in chart.series] == [("Bo", 1), ("Ann", 0)]
    assert chart.series[0].points == [(0, SIZE), (SIZE / 2, SIZE / 2)]
    assert [value for value, _ in chart.ticks] == [40, 30, 20, 10, 0]
    assert chart.target_y == 0
