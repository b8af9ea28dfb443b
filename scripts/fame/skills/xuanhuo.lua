local victims = require("victims")

sgs.skill("xuanhuo"):on("phase_start", {
  phase = "draw",
  instead = true,
  targets = { others = true },
  run = function(me, _, choice)
    local attacker = choice.target
    attacker:draw(2)
    local victim = victims.name(me, attacker)
    if not (victim and attacker:ask_use("slash", { targets = victim, prompt = "slash_or_lose_two" })) then
      me:take(me:choose_cards_from(attacker, 2))
    end
  end,
})
