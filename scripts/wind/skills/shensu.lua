local shensu = sgs.skill("shensu")

local anywhere = { ignore_range = true }
local slashable = {
  where = function(me, target)
    return me:can_use("slash", target, anywhere)
  end,
}

shensu:on("phase_changing", {
  phase = "judge",
  prompt = "skip_judge_and_draw",
  targets = slashable,
  when = function(me)
    return me:has_phase_ahead("draw")
  end,
  run = function(me, phase, choice)
    phase:skip()
    me:skip_phase("draw")
    me:use_card("slash", choice.target, anywhere)
  end,
})

shensu:on("phase_changing", {
  phase = "play",
  prompt = "skip_play",
  discard = { type = "equipment" },
  targets = slashable,
  run = function(me, phase, choice)
    phase:skip()
    me:use_card("slash", choice.target, anywhere)
  end,
})
