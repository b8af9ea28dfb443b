local suppression = require("suppression")

local yijue = sgs.skill("yijue")
local suppress = suppression.by(yijue)

---@param query Query
---@return boolean
local function takes_hand_card(_, query)
  return query.card.parts:any({ zone = "hand" })
end

local hand_barred = yijue:effect("hand_barred")
hand_barred:modify("cannot_use", takes_hand_card)
hand_barred:modify("cannot_respond", takes_hand_card)

yijue:active({
  limit = "phase",
  targets = {
    where = function(me, target)
      return me:can_pindian(target)
    end,
  },
  run = function(me, choice)
    local target = choice.target
    local pindian = me:pindian(target)
    if pindian and pindian.winner == me then
      -- The ban comes first, since being suppressed can start a dying.
      target:arm(hand_barred, { lasts = "turn" })
      suppress(target)
    elseif target.wounded and me:choose_option({ "recover" }, { optional = true, prompt = "let_recover" }) then
      target:recover(1)
    end
  end,
})
