local xianzhen = sgs.skill("xianzhen")

local won = xianzhen:effect("won")

---@param query Query
---@return boolean
local function is_loser(_, query)
  return query.other == won.data
end

won:modify("distance_to_others", { when = is_loser, value = -math.huge })
won:modify("ignore_armor", { when = is_loser })
won:modify("use_limit", { card = "slash", when = is_loser, value = math.huge })

local lost = xianzhen:effect("lost"):modify("cannot_use", { card = "slash" })

xianzhen:active({
  limit = "phase",
  targets = {
    where = function(me, target)
      return me:can_pindian(target)
    end,
  },
  run = function(me, choice)
    local pindian = me:pindian(choice.target)
    me:arm(pindian and pindian.winner == me and won or lost, { lasts = "turn", data = choice.target })
  end,
})
