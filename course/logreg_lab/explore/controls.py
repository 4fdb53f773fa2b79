"""The widgets for a scene's controls, in the API that ipywidgets 7 and 8 share."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets

from logreg_lab.explore.scene import Choice, Player, Slider


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(f"logreg-{name}")
    return widget


def button(text: str, action: Callable[[], None], **options: str) -> widgets.Button:
    widget = widgets.Button(description=text, **options)
    widget.on_click(lambda _: action())
    return widget


class Controls:
    """`inputs` has one widget for each control, and `box` lays them out."""

    def __init__(self, controls: Mapping[str, Slider | Choice], actions: list[widgets.Button]):
        self.inputs = {name: _input(control) for name, control in controls.items()}
        self._plays: list[widgets.Play] = []
        sliders, choices = [], []
        for name, control in controls.items():
            if isinstance(control, Choice):
                choices.append(self.inputs[name])
            elif isinstance(control, Player):
                sliders.append(self._player(control, self.inputs[name]))
            else:
                sliders.append(self.inputs[name])
        rows = [sliders, [*choices, styled(widgets.HBox(actions), "actions")]]
        self.box = widgets.VBox([styled(widgets.HBox(row), "row") for row in rows])

    def values(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    def pause(self) -> None:
        for play in self._plays:
            setattr(play, "playing" if play.has_trait("playing") else "_playing", False)

    def _player(self, control: Player, slider: widgets.IntSlider) -> widgets.HBox:
        play = widgets.Play(
            value=slider.value, min=slider.min, max=slider.max, interval=control.milliseconds
        )
        # The browser keeps the time, so a slow frame is skipped and no thread is needed here.
        widgets.jslink((play, "value"), (slider, "value"))
        self._plays.append(play)

        def step(by: int) -> None:
            self.pause()
            slider.value += by

        back = button("", lambda: step(-1), icon="step-backward", tooltip="One step back")
        forward = button("", lambda: step(1), icon="step-forward", tooltip="One step forward")
        return styled(widgets.HBox([slider, back, play, forward]), "player")


def _input(control: Slider | Choice) -> Any:
    shared = {"description": control.label, "value": control.value}
    if isinstance(control, Choice):
        return widgets.Dropdown(options=list(control.options), **shared)
    shared["step"] = control.step
    if control.log:
        low, high = math.log10(control.low), math.log10(control.high)
        slider = widgets.FloatLogSlider(min=low, max=high, readout_format=".3", **shared)
    elif isinstance(control.step, int):
        slider = widgets.IntSlider(min=control.low, max=control.high, **shared)
    else:
        slider = widgets.FloatSlider(min=control.low, max=control.high, **shared)
    return styled(slider, "slider")
