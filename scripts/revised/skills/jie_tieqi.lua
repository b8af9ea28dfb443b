local suppression = require("suppression")

local tieqi = sgs.skill("jie_tieqi")
local suppress = suppression.by(tieqi)

tieqi:on("target_specified", {
  card = "slash",
  run = function(me, aim)
    suppress(aim.target)
    local card = me:judge()
    local suit = card and card.suit
    if not (suit and aim.target:ask_discard({ suit = suit, optional = true, prompt = "or_no_jink" })) then
      aim:forbid_offset()
    end
  end,
})
