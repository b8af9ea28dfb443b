--- What a lord's call on the players of a kingdom is made of.
local summons = {}

--- A condition: the kingdom has another living player.
---@param kingdom string
---@return fun(me: Player): boolean
function summons.possible(kingdom)
  return function(me)
    return me.others:any({ kingdom = kingdom })
  end
end

--- Asks them in action order, and returns the first who supplies the card by responding with it.
---@param me Player
---@param need NeedEvent
---@param kingdom string
---@param card string
---@return Player?
function summons.find_supplier(me, need, kingdom, card)
  for _, subject in ipairs(me.others:filter({ kingdom = kingdom })) do
    if need:supply(subject:ask_response(card, { keep = true })) then
      return subject
    end
  end
end

--- A handler that does only that.
---@param kingdom string
---@param card string
---@return fun(me: Player, need: NeedEvent)
function summons.ask(kingdom, card)
  return function(me, need)
    summons.find_supplier(me, need, kingdom, card)
  end
end

return summons
