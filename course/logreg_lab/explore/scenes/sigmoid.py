"""Lesson 01."""

import numpy as np

from logreg_lab import data, style
from logreg_lab.explore.parts import marks, samples
from logreg_lab.explore.parts.curve import Curve
from logreg_lab.explore.parts.fitting import best_theta, shown_loss, sides
from logreg_lab.explore.scene import WIDE, Choice, Readout, Scene, Slider, Stage, number, tally


def _place(crossing: float | None) -> str:
    return "out of view" if crossing is None else f"radius {number(crossing, 1)}"


class Outlier(Scene):
    title = "One outlier against two fits"
    alt = "A straight line and a logistic curve, each fitted to 24 tumours and one outlier."
    controls = {
        "radius": Slider("Outlier radius", 20, 20, 100),
        "kind": Choice("Outlier is", ["malignant", "benign"]),
    }

    def stage(self, kind: str) -> Stage:
        tumours = samples.some(data.tumours().select("radius"), 24, seed=0)
        label = tumours.class_names.index(kind)
        y = np.r_[tumours.y, label]
        figure, panels = style.figure(2, size=WIDE)
        straight, logistic = (Curve(axes, tumours, (2, 104), top=1.75) for axes in panels)
        look = marks.SPOT | {"marker": style.CLASS_MARKERS[label], "label": "made-up outlier"}
        spots = [marks.line(axes, look) for axes in panels]
        error = marks.line(panels[0], color=style.PINK, linewidth=3, label="its error")
        panels[0].set_ylabel("height of the line")
        style.title(panels[0], "Straight line")
        style.title(panels[1], "Logistic curve")
        marks.key(figure)

        def draw(radius: float) -> Readout:
            x, grid = np.r_[tumours.X[:, 0], radius], straight.grid[:, 0]
            fit = np.polyfit(x, y, 1)
            start, slope = best_theta(np.vander(x, 2, increasing=True), y)
            line_at, line_wrong = straight.show(np.polyval(fit, grid), np.polyval(fit, x[:-1]))
            curve_at, curve_wrong = logistic.show(
                self.your.sigmoid(start + slope * grid), self.your.sigmoid(start + slope * x[:-1])
            )
            for spot in spots:
                spot.set_data([radius], [label])
            error.set_data([radius] * 2, [label, fit[0] * radius + fit[1]])
            figures = {
                "Line: boundary": _place(line_at),
                "Line: mistakes": tally(line_wrong)["Mistakes"],
                "Logistic: boundary": _place(curve_at),
                "Logistic: mistakes": tally(curve_wrong)["Mistakes"],
            }
            if label:
                return Readout(
                    figures,
                    f"At the outlier, the line stands at {number(fit[0] * radius + fit[1])} and "
                    f"the curve at {number(self.your.sigmoid(start + slope * radius), 3)}. Height "
                    "above 1 counts as error, and tilts the line. The curve never passes 1, so a "
                    "plainly malignant tumour has almost no pull on it.",
                )
            return Readout(
                figures,
                "A large benign tumour contradicts the others, and that pulls on both fits. The "
                "logistic curve only ignores outliers that lie on the correct side.",
            )

        return Stage(figure, draw)


class TumourCurve(Scene):
    title = "From a radius to a probability"
    alt = "The probability of malignancy as an S-shaped curve over the radius of 569 tumours."
    controls = {
        "theta0": Slider("θ₀", -6, -30, 10, 0.05),
        "theta1": Slider("θ₁", 0.5, -1, 2.5, 0.01),
        "radius": Slider("New tumour", 16, 6, 30, 0.1),
    }

    def stage(self) -> Stage:
        tumours = data.tumours().select("radius")
        figure, axes = style.figure(size=WIDE)
        curve = Curve(axes, tumours, (5, 31))
        guide = marks.line(axes, color=style.INK, linewidth=0.8, zorder=5)
        spot = marks.line(axes, marks.SPOT, label="new tumour")
        marks.key(figure)
        X, grid = self.your.add_intercept(tumours.X), self.your.add_intercept(curve.grid)

        def draw(theta0: float, theta1: float, radius: float) -> Readout:
            theta = np.array([theta0, theta1], dtype=float)
            crossing, wrong = curve.show(
                self.your.predict_proba(theta, grid), self.your.predict_proba(theta, X)
            )
            (p,) = self.your.predict_proba(theta, self.your.add_intercept(np.array([[radius]])))
            guide.set_data([radius, radius, 5], [-1, p, p])
            spot.set_data([radius], [p])
            score = theta0 + theta1 * radius
            odds = number(np.exp(abs(score)), 1)
            return Readout(
                {
                    "New tumour: score z": number(score),
                    "P(malignant)": number(p, 3),
                    "Odds": f"{odds} to 1" if score >= 0 else f"1 to {odds}",
                    "Accuracy on all 569": tally(wrong)["Accuracy"],
                    "Cost (lower is better)": number(shown_loss(X @ theta * sides(tumours.y)), 3),
                },
                f"z = {number(theta0)} + ({number(theta1)} × {number(radius, 1)}) = "
                f"{number(score)}, and the sigmoid turns that into {number(p, 3)}.\n"
                f"The boundary, where z = 0 and the probability is one half: {_place(crossing)}.",
            )

        return Stage(figure, draw, lambda: self.nearest(best_theta(X, tumours.y)))
