local victims = require("victims")

sgs.skill("mingce"):active({
  limit = "phase",
  cards = {
    where = function(_, card)
      return card.category == "equipment" or card:is("slash")
    end,
  },
  targets = { others = true },
  run = function(me, choice)
    local attacker = choice.target
    me:give(choice.card, attacker)
    local victim = victims.name(me, attacker)
    if victim and attacker:choose_option({ "slash", "draw" }) == "slash" then
      attacker:use_card("slash", victim)
    else
      attacker:draw(1)
    end
  end,
})
