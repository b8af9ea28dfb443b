local xianzhen = sgs.skill("xianzhen")

local won = xianzhen:effect("won")

---@param me Player
---@param query Query
---@return boolean
local function is_loser(me, query)
  return query.other ~= nil and me:recall("has_beaten", query.other) == true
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
    if pindian and pindian.winner == me then
      me:remember("has_beaten", true, { about = choice.target, lasts = "turn" })
      me:arm(won, { lasts = "turn" })
    else
      me:arm(lost, { lasts = "turn" })
    end
  end,
})
