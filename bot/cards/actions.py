"""What a button, menu or form does, written into its custom id as a verb and some numbers.

Buttons stay in channels for years, so a verb's value and the meaning of its numbers never change.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from bot.cards.text import clip
from bot.errors import Stale
from bot.models.page import Page

# Plain dictionaries, in Discord's own form.
Component = dict[str, Any]
Option = dict[str, Any]
Row = list[Component]

PRIMARY, SECONDARY, DANGER = 1, 2, 4
_BUTTON, _MENU = 2, 3
MOST_OPTIONS = 25
_MORE = "more:"


class Verb(StrEnum):
    HELP_TOPIC = "help-topic"
    RULES_TOPIC = "rules-topic"
    DICE_AGAIN = "dice-again"
    ROLLS_PAGE = "rolls-page"
    CHANGES_PAGE = "changes-page"
    IMPORT_PAGE = "import-page"
    CONFIRM_IMPORT = "confirm-import"
    CONFIRM_CAMPAIGN_IMPORT = "confirm-campaign-import"
    CONFIRM_CAMPAIGN_ERASE = "confirm-campaign-erase"
    CONFIRM_MYDATA_ERASE = "confirm-mydata-erase"
    CANCEL = "cancel"
    REPLACE_IMPORT = "replace-import"
    IMPORT_PASTED = "import-pasted"
    IMPORT_ATTRIBUTES = "import-attributes"
    SEND_FOR_APPROVAL = "approval-send"
    APPROVAL_PAGE = "approval-page"
    APPROVAL_TOOLS = "approval-gm"
    APPROVE = "approve"
    DECLINE = "decline"
    CONFIRM_UNDO = "confirm-undo"
    KEEP_CHANGE = "keep-change"
    REDO = "redo"
    PENDING_PAGE = "pending-page"
    POST_AGAIN = "pending-post"
    EXPLAIN_CHANGE = "change-explain"
    CHANGE_PAGE = "change-page"
    REOPEN_FORM = "form-reopen"
    PLAY_SCREEN = "play"
    PICK_SCREEN = "play-screen"
    START_JOB = "play-job"
    PICK_FOR_JOB = "play-pick"
    SEND_JOB = "play-form"
    OPEN_SET_UP = "set-up-form"
    SAVE_SET_UP = "set-up-save"
    SKIP_SET_UP = "set-up-skip"

    NEW_CHARACTER = "new-character"
    CREATE_CHARACTER = "create-character"
    SHEET_PAGE = "sheet-page"
    EDIT_SHEET = "edit-sheet"
    SAVE_SHEET = "save-sheet"
    OPEN_BIO = "bio-form"
    SAVE_BIO = "bio-save"
    OPEN_FIRST_STATS = "first-stats-form"
    SAVE_FIRST_STATS = "first-stats"
    NAME_CHARACTER = "build-name-form"
    BUILD_NEW = "build-new"
    BUILD_SHEET = "build-sheet"
    BUILD_STEP = "build-step"
    BUILD_PRISM = "build-prism"
    BUILD_SKILL = "build-skill"
    BUILD_RANK = "build-rank"
    BUILD_DONE = "build-done"
    SHOW_SHEET = "sheet-show"
    PICK_COUNTER = "counter-pick"
    STEP_COUNTER = "counter-step"
    REFILL_COUNTER = "counter-refill"
    QUICK_ROLL = "quick-roll"
    QUICK_MACRO = "quick-macro"
    ROLL_FROM_SHEET = "sheet-roll"
    ROSTER_PAGE = "roster-page"
    CLAIM = "claim"
    CLAIM_AND_RESUME = "claim-resume"
    ROLL_AGAIN = "roll-again"
    CONFIRM_HEALING = "confirm-healing"
    ROLL_TOOLS = "roll-gm"
    JUDGE = "judge"
    JUDGE_TICK = "judge-tick"
    JUDGE_PAGE = "judge-page"
    JUDGE_BY_SCENE = "judge-scene"
    UNJUDGE = "judge-restore"
    TN_PAGE = "tn-page"
    TN_CONTROLS = "tn-controls"
    STEP_TN = "tn-step"
    PICK_TN = "tn-pick"
    TICK_TN = "tn-tick"
    HIDE_TN = "tn-hide"
    CLEAR_TN = "tn-clear"
    OPEN_CALL_MENUS = "tn-call"
    PICK_CALLED = "tn-call-players"
    PICK_CALL_MODE = "tn-call-mode"
    CALL_FOR = "tn-call-test"
    MODIFIERS_PAGE = "modifiers-page"
    SYNC_CALL = "call-sync"
    HEAL_ON_CALL = "call-heal"
    XP_PAGE = "xp-page"
    MACROS_PAGE = "macros-page"
    ROLL_MACRO = "macro-roll"

    ANSWER_CALL = "call-roll"
    JOIN_CALL = "call-join"
    ROLL_ABSENTEES = "call-absentees"
    PEEK_AT_CALL = "call-peek"
    REVEAL_CALL = "call-reveal"
    CLOSE_CALL = "call-close"
    CALL_AGAIN = "call-again"
    STEP_CALL_TN = "call-tn-step"
    PICK_CALL_TN = "call-tn-pick"

    SCENES_PAGE = "scenes-page"
    OPEN_SCENE = "scene-open"
    START_SCENE = "scene-start"
    START_PICKED_SCENE = "scene-start-picked"
    EDIT_SCENE = "scene-form"
    SAVE_SCENE = "scene-save"
    OPEN_SCENE_FOES = "scene-foes-form"
    ADD_SCENE_FOES = "scene-foes"
    REMOVE_SCENE_FOES = "scene-foes-remove"
    DELETE_SCENE = "scene-delete"

    OPEN_PROJECT = "project"
    PROJECTS_PAGE = "projects-page"
    ROLL_PROJECT = "project-roll"
    PROJECT_TOOLS = "project-gm"
    OPEN_ROLL = "project-open"
    PAY_COST = "project-cost"
    OPEN_MISHAP = "project-mishap-form"
    SAVE_MISHAP = "project-mishap"
    EDIT_TERMS = "project-terms"
    SAVE_TERMS = "project-save"
    REVEAL_QUALITY = "project-reveal"
    OFFER_HELP = "project-assist"
    ANSWER_HELP = "project-helper"

    JOIN_FIGHT = "fight-join"
    ROLL_IN_FIGHT = "fight-roll"
    END_TURN = "fight-end-turn"
    NEXT_TURN = "fight-next"
    LAST_TURN = "fight-back"
    FIGHT_TOOLS = "fight-tools"
    END_FIGHT = "fight-end"
    OPEN_FOES = "fight-foes-form"
    ADD_FOES = "fight-foes"
    PICK_ENTRY = "fight-pick"
    HARM_ENTRY = "fight-harm"
    OPEN_ENTRY = "fight-edit-form"
    SAVE_ENTRY = "fight-edit"
    OPEN_CONDITION = "fight-condition-form"
    SAVE_CONDITION = "fight-condition"
    END_CONDITION = "fight-condition-end"
    HIDE_FOE = "fight-hide"
    REMOVE_ENTRY = "fight-remove"
    ROLL_FOR_ENTRY = "fight-roll-for"
    AIM = "fight-aim"
    DELAY = "fight-delay"
    HARM_FROM_ROLL = "fight-harm-roll"
    OPEN_HIDDEN_FOES = "fight-hidden-form"
    ADD_HIDDEN_FOES = "fight-hidden"

    NEW_FIGHTER = "new-fighter"
    CREATE_FIGHTER = "create-fighter"
    FIGHTER_PAGE = "fighter-page"
    UPDATE_GEAR = "fighter-update"
    TIE = "fighter-tie"
    RETINUE_PAGE = "retinue-page"
    REROLL_CHECK = "reroll-check"
    SPEND_ON_CHECK = "check-rune-stones"
    COMPLETE_SPELL = "complete-spell"

    SPLIT_POOL = "attack-split"
    OPEN_ATTACK_REROLL = "attack-reroll-form"
    REROLL_ATTACK = "attack-reroll"
    DEFEND = "attack-defend"
    OPEN_GUARD = "attack-guard-form"
    DEFEND_WITH = "attack-guard"
    OPEN_DEFENCE_REROLL = "attack-defence-reroll-form"
    REROLL_DEFENCE = "attack-defence-reroll"
    APPLY_WOUNDS = "attack-apply"
    REOPEN_ATTACK = "attack-reopen"
    KEEP_RESULT = "attack-keep"
    ADD_ATTACK_DICE = "attack-add-dice"
    DROP_ATTACK = "attack-drop"
    ATTACK_AGAIN = "attack-again"
    CLEAVE = "attack-cleave"
    ATTACK_CHOICE = "attack-choice"
    INVOKE = "attack-invoke"
    DEFEND_GIVEN = "attack-defend-given"
    SPELL_EFFECT = "spell-effect"
    SAVE_SPELL_EFFECT = "spell-effect-save"

    ACCEPT_BATTLE = "battle-accept"
    ACCEPT_WITH = "battle-accept-with"
    DECLINE_BATTLE = "battle-decline"
    ACTIVATE = "battle-activate"
    PICK_MOVE = "battle-move"
    PICK_EDGES = "battle-edges"
    PICK_TARGET = "battle-target"
    CAST_UNTARGETED = "battle-cast"
    RECOVER = "battle-recover"
    ESCAPE = "battle-escape"
    END_ACTIVATION = "battle-end-activation"
    SPEND_OVERWATCH = "battle-overwatch"
    NEXT_ROUND = "battle-next-round"
    ANSWER_ESCAPE = "battle-escape-answer"
    PICK_NEARBY = "battle-nearby"
    BRACE = "battle-brace"
    AUTO_DEFENCE = "battle-auto-defence"
    ASK_LOOT = "battle-loot-ask"
    LOOT = "battle-loot"
    TAKE_BACK = "battle-take-back"
    DECLINE_CLEAVE = "battle-no-cleave"
    TICK_FACT = "battle-fact"
    REPEAT_ATTACK = "battle-again"
    OUT_OF_TURN = "battle-aside"
    PICK_FIGHTER = "battle-aside-fighter"

    LEAGUE_PAGE = "league-page"
    END_LEAGUE = "league-end"
    OPEN_POSTGAME = "league-postgame"
    REPORT_PART = "report-part"
    REPORT_STATE = "report-state"
    REPORT_WHOSE_FALL = "report-fall"
    REPORT_BLOW = "report-blow"
    REPORT_LOOT = "report-loot"
    REPORT_WINNER = "report-winner"
    REPORT_SETTING = "report-setting"
    CONFIRM_REPORT = "report-confirm"
    DISPUTE_REPORT = "report-dispute"
    SETTLE_REPORT = "report-settle"
    WITHDRAW_REPORT = "report-withdraw"

    TREASURY_PAGE = "treasury-page"
    PICK_STASHED = "stash-pick"
    SELL_STASHED = "stash-sell"
    BRING_BACK = "dead-bring-back"
    POSTGAME_PRESS = "postgame-press"
    POSTGAME_PICK = "postgame-pick"
    POSTGAME_OPEN_FORM = "postgame-form"
    POSTGAME_SAVE_FORM = "postgame-save"


OUTDATED = "That button is not one that this version of Nocturne knows. Run the command again."


def encode(verb: Verb, *numbers: int) -> str:
    return ":".join([verb, *map(str, numbers)])


def decode(custom_id: str) -> tuple[Verb, list[int]]:
    verb, *numbers = custom_id.split(":")
    try:
        return Verb(verb), [read_number(number) for number in numbers]
    except ValueError:
        raise Stale(OUTDATED) from None


def read_number(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**63:
        raise Stale(OUTDATED)
    return int(text)


def button(label: str, verb: Verb, *numbers: int, style: int = SECONDARY) -> Component:
    action = encode(verb, *numbers)
    return {"type": _BUTTON, "style": style, "label": clip(label, 80), "custom_id": action}


def gm_tools(verb: Verb, *numbers: int, due: bool = False) -> Component:
    """The one button for GMs on a public card. It stands out while something waits for them."""
    return button("GM tools", verb, *numbers, style=PRIMARY if due else SECONDARY)


def option(label: str, value: str | int, about: str = "", *, picked: bool = False) -> Option:
    made = {"label": clip(label, 100), "value": str(value), "default": picked}
    return made | {"description": clip(about, 100)} if about else made


def menu(
    prompt: str, options: Iterable[Option], verb: Verb, *numbers: int, least: int = 1, most: int = 1
) -> Row:
    """A row holding one menu, or an empty row if there is nothing to pick."""
    listed = list(options)
    if len(listed) > MOST_OPTIONS:
        prompt, listed = (
            f"{prompt} (the first {MOST_OPTIONS} of {len(listed)})",
            listed[:MOST_OPTIONS],
        )
    select = {
        "type": _MENU,
        "placeholder": prompt,
        "options": listed,
        "custom_id": encode(verb, *numbers),
        "min_values": least,
        "max_values": min(most, len(listed)),
    }
    return [select] if listed else []


def with_button(rows: Iterable[Row], extra: Component) -> list[Row]:
    """Add a button to the last row that has room, or else in a row above the last."""
    made = list(rows)
    roomy = [n for n, row in enumerate(made) if len(row) < 5 and row[0]["type"] == _BUTTON]
    if roomy:
        made[roomy[-1]] = [*made[roomy[-1]], extra]
    elif len(made) < 5:
        made.insert(-1, [extra])
    return made


def turning(options: Iterable[Option], start: int) -> list[Option]:
    """As many as fit in a menu: the picked, others from `start`, and one that leads to the rest."""
    listed = list(options)
    if len(listed) <= MOST_OPTIONS:
        return listed
    picked = [each for each in listed if each["default"]][: MOST_OPTIONS - 2]
    others = [each for each in listed if each not in picked]
    end = start + MOST_OPTIONS - 1 - len(picked)
    label, then = ("More…", end) if others[end:] else ("Back to the first…", 0)
    return [*picked, *others[start:end], option(label, f"{_MORE}{then}")]


def turned(values: list[str]) -> tuple[list[str], int | None]:
    """What was picked in a `turning` menu, and where it should now start, if it was turned."""
    starts = (read_number(each.removeprefix(_MORE)) for each in values if each.startswith(_MORE))
    return [each for each in values if not each.startswith(_MORE)], next(starts, None)


def page_buttons(page: Page[object], verb: Verb, *numbers: int) -> Row:
    """Previous and Next, where there is one. The page number follows the other numbers."""
    turns = (("Previous", page.number > 0, -1), ("Next", page.more, 1))
    return [button(word, verb, *numbers, page.number + by) for word, can, by in turns if can]
