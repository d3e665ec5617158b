"""Pictures and widgets in Chinese."""

import re

import pytest
from matplotlib.font_manager import get_font_names
from test_display import shapes, words

import course_utils as cu
from course_utils.display.canvas import Picture, text_width
from course_utils.display.paths import LINE_WIDTH, _wrapped
from course_utils.display.style import CHINESE_FONTS
from course_utils.formatting import event_text, listing, sentences
from course_utils.language import speaking

MOVES = {"晴": {"晴": 0.9, "雨": 0.1}, "雨": {"晴": 0.5, "雨": 0.5}}
CLUES = {"晴": {"带伞": 0.1, "没带": 0.9}, "雨": {"带伞": 0.8, "没带": 0.2}}
NAMES_IN_ENGLISH = {"Beta", "Adelie", "Gentoo", "Chinstrap"}


@pytest.fixture(autouse=True)
def chinese():
    with speaking("zh"):
        yield


def survey():
    return cu.Table.from_data(cu.load_survey(), count="人数")


def regions():
    birds = cu.load_penguins()
    return cu.explore_regions(
        cu.NaiveBayes().fit(birds[["鳍长", "体重"]], birds["种类"]), birds, "种类"
    )


def classifier():
    customers = cu.load_credit_card()
    return cu.explore_classifier(customers, customers.columns[-1])


def query():
    word = cu.noisy_or("进球", {"体育": 0.5}, leak=0.01, states=["是", "否"])
    net = cu.BayesNet([cu.cpt("体育", {"是": 0.2, "否": 0.8}), word])
    return cu.explore_query(net, ["进球"], ["进球，猫"])


def bet(p, price):
    return {"下注": [("赢", p, 8), ("输", 1 - p, -price)], "放弃": 0}


WIDGETS = {
    "beta": cu.explore_beta,
    "classifier": classifier,
    "covariance": cu.explore_covariance,
    "crowd": cu.explore_crowd,
    "decision": lambda: cu.explore_decision(cu.load_cardiovascular(), {"胸痛": {"胸痛": "有"}}),
    "decision tree": lambda: cu.explore_decision_tree(bet),
    "elimination": lambda: cu.explore_elimination(cu.load_asia(), "肺癌", {}, ["吸烟"]),
    "learning": lambda: cu.explore_learning(cu.load_asia()),
    "measurements": cu.explore_measurements,
    "message": lambda: cu.explore_message(
        cu.NaiveBayes().fit(
            ["恭喜你中了大奖，快来领取", "今天中午我们一起去吃饭吧"], ["垃圾", "正常"]
        ),
        ["你中奖了"],
    ),
    "network": lambda: cu.explore_network(cu.load_cardiovascular(), {"胸痛": "有"}),
    "nile": cu.explore_nile,
    "overlap": cu.explore_overlap,
    "query": query,
    "regions": regions,
    "sampling": lambda: cu.explore_sampling(cu.load_asia(), {"肺癌": "是"}, {"无": {}}),
    "separation": lambda: cu.explore_separation(cu.load_asia(), "肺结核", "支气管炎"),
    "share": cu.explore_share,
    "table": lambda: cu.explore_table(survey()),
    "threshold": lambda: cu.explore_threshold([0.1, 0.6, 0.9], [False, False, True]),
    "trellis": lambda: cu.explore_trellis({"晴": 0.5, "雨": 0.5}, MOVES, CLUES, ["带伞", "没带"]),
    "weather": cu.explore_weather,
}
PICTURES = {
    "decisions": lambda: cu.draw_decision_network(
        {"带伞": [], "效用": ["带伞"]}, ["带伞"], ["效用"], {"带伞": (0, 0), "效用": (1, 0)}
    ),
    "dots": lambda: cu.draw_dots(survey(), {"意见": "赞成"}, {"性别": "男性"}),
    "graph": lambda: cu.draw_graph(cu.load_asia(), given=["吸烟"], undecided=True),
    "links": lambda: cu.draw_links([("下雨", "草湿"), ("洒水", "草湿")], [("下雨", "洒水")]),
    "states": lambda: cu.draw_states(MOVES),
    "tables": lambda: cu.draw_tables(cu.load_cardiovascular()),
    "tree": lambda: cu.draw_tree(survey(), ["性别", "意见"], 200, {"意见": "赞成"}),
}


def english_in(picture, *more):
    text = " ".join([words(picture), picture.description, *more])
    return set(re.findall("[A-Za-z][a-z]+", text)) - NAMES_IN_ENGLISH


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_has_no_english(name):
    assert english_in(PICTURES[name]()) == set()


@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget_stays_chinese_when_the_language_changes(name):
    widget = WIDGETS[name]()
    options = [text for control in widget.controls.values() for text, _ in control.options]
    labels = [control.label for control in widget.controls.values()]
    with speaking("en"):
        assert english_in(widget.picture(), *labels, *options) == set()


def test_an_order_may_be_typed_on_a_chinese_keyboard():
    widget = WIDGETS["elimination"]()
    expected = widget.picture({"order": "肺结核, 吸烟, 去过疫区"})
    assert widget.picture({"order": "肺结核，吸烟、去过疫区"}) == expected
    with speaking("en"):
        assert "没有名为 '猫' 的变量" in widget.html({"order": "猫"}).replace("&#x27;", "'")


def test_a_chinese_word_in_a_query_is_taken_whole():
    assert "已略去：'猫'。" in query().picture().description


def test_lists_and_sentences_have_chinese_punctuation_but_formulas_do_not():
    assert listing("甲乙丙", 2, str) == "甲、乙（另有 1 项）"
    assert sentences("甲。", "", "乙。") == "甲。乙。"
    assert event_text({"甲": 1, "乙": [2, 3]}) == "甲 = 1, 乙 ∈ {2, 3}"


@pytest.mark.parametrize("shift", range(12))
def test_a_line_never_starts_with_closing_punctuation(shift):
    text = "字" * shift + "路径在“吸烟”处阻断，ALARM（警报）。" * 8
    lines = _wrapped(text)
    assert "".join(lines) == text
    assert max(map(text_width, lines)) <= LINE_WIDTH
    assert not any(line[0] in "”，）。L" or line[-1] in "“（" for line in lines)


def chart_of(label):
    with (drawn := cu.chart("条形图")) as axes:
        axes.barh([label], [1])
    return drawn


def test_a_chart_leaves_room_for_a_chinese_label(tmp_path):
    label, file = "援助尼加拉瓜反政府军", tmp_path / "chart.svg"
    chart_of(label).save(file)
    picture = Picture(file.read_text(encoding="utf-8"), "")
    (text,) = (each for each in shapes(picture, "text") if each.text == label)
    assert 10 * len(label) < float(text.get("x")) < 10 * len(label) + 15


@pytest.mark.skipif(set(CHINESE_FONTS).isdisjoint(get_font_names()), reason="no Chinese font")
@pytest.mark.filterwarnings("error")
def test_a_saved_chart_draws_chinese_characters(tmp_path):
    for name in ("晴", "雨"):
        chart_of(name).save(tmp_path / f"{name}.png")
    assert (tmp_path / "晴.png").read_bytes() != (tmp_path / "雨.png").read_bytes()
