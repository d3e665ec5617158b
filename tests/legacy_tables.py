"""Small tables as people keep them, in languages that have an encoding older than Unicode."""

import random

# For each language, its encoding, and columns as 'name: values'.
LANGUAGES = {
    "Chinese": (
        "gbk",
        [
            "性别: 男, 女",
            "是否通过: 是, 否",
            "收入: 高, 中, 低",
            "等级: 优, 良, 及格, 不及格",
            "城市: 北京, 上海, 广州, 深圳, 成都, 武汉",
            "姓名: 张伟, 李娜, 王芳, 刘洋, 陈静, 杨磊, 赵敏, 黄鑫, 周婷, 吴昊",
            "天气: 晴, 阴, 雨",
            "专业: 数学, 物理, 计算机, 经济学",
            "评语: 很好, 还可以, 需要努力, 作业没有按时交",
            "色泽: 青绿, 乌黑, 浅白",
        ],
    ),
    "French": (
        "cp1252",
        [
            "ville: Orléans, Nîmes, Paris, Besançon, Lyon",
            "prénom: Zoé, Hélène, François, Luc, Anaïs, Jérôme",
            "résultat: réussi, échoué",
            "état: marié, célibataire, divorcé",
            "saison: été, hiver, automne",
            "avis: très bien, à revoir, déçu",
        ],
    ),
    "German": (
        "cp1252",
        [
            "Geschlecht: männlich, weiblich",
            "Stadt: München, Köln, Berlin, Düsseldorf",
            "Größe: groß, mittel, klein",
            "Name: Müller, Schäfer, Weiß, Schmidt, Özdemir",
            "Farbe: grün, weiß, rot",
        ],
    ),
    "Spanish and Portuguese": (
        "cp1252",
        [
            "fumador: sí, no",
            "país: España, México, Perú, Chile",
            "nombre: José, María, Iñaki, Ángel, Ana",
            "aprovação: sim, não",
            "região: São Paulo, Paraná, Goiás, Bahia",
        ],
    ),
    "English": (
        "cp1252",
        [
            "price: under £5, over £5",
            "answer: don’t know, yes, no",
            "age group: 18–25, 26–40, 41–65",
            "place: café, home, office",
            "temperature °C: below 0°C, above 0°C",
            "dose: 5 µg, 10 µg",
            "fee in €: low, high",
        ],
    ),
    "traditional Chinese": (
        "big5",
        [
            "性別: 男, 女",
            "是否通過: 是, 否",
            "收入: 高, 中, 低",
            "城市: 臺北, 高雄, 臺中, 新竹",
            "姓名: 陳怡君, 林志豪, 黃雅婷, 張家瑋",
            "評語: 很好, 還可以, 需要努力",
        ],
    ),
    "Japanese": (
        "shift_jis",
        [
            "性別: 男, 女",
            "回答: はい, いいえ",
            "都市: 東京, 大阪, 京都, 札幌",
            "氏名: 佐藤, 鈴木, 高橋, 田中",
            "天気: 晴れ, 曇り, 雨",
        ],
    ),
    "Russian": ("cp1251", ["пол: мужской, женский", "ответ: да, нет", "город: Москва, Казань"]),
    "Polish": ("cp1250", ["płeć: mężczyzna, kobieta", "miasto: Łódź, Kraków, Gdańsk"]),
    "Korean": ("cp949", ["성별: 남, 여", "도시: 서울, 부산, 대구", "합격: 예, 아니요"]),
}


def legacy_table(language, seed):
    """Rows with a header: two columns of numbers, and one to three in the language."""
    rng = random.Random(seed)
    offered = LANGUAGES[language][1]
    count = rng.choice([5, 12, 30, 100, 400])
    columns = {"id": [str(1001 + row) for row in range(count)]}
    english_names = rng.random() < 0.4
    for number, column in enumerate(rng.sample(offered, min(rng.randint(1, 3), len(offered)))):
        name, values = column.split(": ")
        columns[f"answer{number}" if english_names else name] = rng.choices(
            values.split(", "), k=count
        )
    columns["score"] = [str(rng.randint(40, 100)) for _ in range(count)]
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]
