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

--- A handler that asks them in action order, until one supplies the card by responding with it.
---@param kingdom string
---@param card string
---@return fun(me: Player, need: NeedEvent)
function summons.ask(kingdom, card)
  return function(me, need)
    for _, subject in ipairs(me.others:filter({ kingdom = kingdom })) do
      if need:supply(subject:ask_response(card, { keep = true })) then
        return
      end
    end
  end
end

return summons
