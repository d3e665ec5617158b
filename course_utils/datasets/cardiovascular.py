"""A small network about heart disease."""

from course_utils.networks import BayesNet
from course_utils.tables import cpt


def load_cardiovascular() -> BayesNet:
    """Seven variables about heart disease. The numbers are invented for teaching."""
    lipids = {
        ("poor", "rare"): {"high": "0.7", "normal": "0.3"},
        ("poor", "regular"): {"high": "0.4", "normal": "0.6"},
        ("healthy", "rare"): {"high": "0.3", "normal": "0.7"},
        ("healthy", "regular"): {"high": "0.1", "normal": "0.9"},
    }
    disease = {
        ("yes", "high"): {"yes": "0.4", "no": "0.6"},
        ("yes", "normal"): {"yes": "0.15", "no": "0.85"},
        ("no", "high"): {"yes": "0.15", "no": "0.85"},
        ("no", "normal"): {"yes": "0.02", "no": "0.98"},
    }
    pain = {"yes": {"yes": "0.6", "no": "0.4"}, "no": {"yes": "0.1", "no": "0.9"}}
    test = {
        "yes": {"positive": "0.9", "negative": "0.1"},
        "no": {"positive": "0.15", "negative": "0.85"},
    }
    return BayesNet(
        [
            cpt("history", {"yes": "0.2", "no": "0.8"}),
            cpt("diet", {"poor": "0.4", "healthy": "0.6"}),
            cpt("exercise", {"rare": "0.6", "regular": "0.4"}),
            cpt("lipids", lipids, parents=["diet", "exercise"]),
            cpt("disease", disease, parents=["history", "lipids"]),
            cpt("pain", pain, parents=["disease"]),
            cpt("test", test, parents=["disease"]),
        ]
    )
