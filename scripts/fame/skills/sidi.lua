local sidi = sgs.skill("sidi")

local watched = sidi:effect("watched"):modify("use_limit", { card = "slash", value = -1 })

sidi:on("card_used", {
  whose = "any",
  card = "jink",
  prompt = "store_seal",
  when = function(me, use)
    return use.user == me or me.in_turn
  end,
  run = function(me)
    me:add_to_pile("seal", game:peek(1))
  end,
})

sidi:on("phase_start", {
  whose = "other",
  phase = "play",
  prompt = "spend_seal",
  cards = { pile = "seal" },
  run = function(_, phase, choice)
    game:move(choice.card, "discard_pile")
    -- Only the normal allowance is lost, however many players spend a seal.
    if not phase.player:has_skill(watched) then
      phase.player:arm(watched, { lasts = "phase" })
    end
  end,
})
