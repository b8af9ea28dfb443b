-- Cancelling a target (取消): the skill's owner is a legal target, and is then struck off.
local cancelling = {}

--- Sends a Lightning on to the next player who can take it and hasn't just turned it away.
---@param me Player
---@param lightning Card
---@param event any
---@return boolean
local function pass_on(me, lightning, event)
  me:remember("turned_away", true, { lasts = event })
  local receiver = me.next
  for _ = 1, #me.others do
    if receiver:can_receive(lightning) and receiver:recall("turned_away") == nil then
      receiver:place(lightning)
      return true
    end
    receiver = receiver.next
  end
  return false
end

---@param me Player
---@param aim AimEvent
local function cancel_aim(me, aim)
  aim:cancel()
  if aim.card:is("lightning") then
    pass_on(me, aim.card, aim)
  end
end

---@param me Player
---@param move MoveEvent
---@param card Card
local function cancel_arrival(me, move, card)
  move:cancel(card)
  if not (card:is("lightning") and pass_on(me, card, move)) then
    game:move(card, "discard_pile")
  end
end

--- Has a skill cancel such cards, and also delayed tricks that arrive without being used.
---@param skill Skill
---@param pattern Pattern
function cancelling.add(skill, pattern)
  skill:on("becoming_target", { card = pattern, run = cancel_aim })
  skill:on("cards_moving", {
    gained = "delayed",
    reason = "put",
    card = pattern,
    prompt = "turn_away",
    run = function(me, move)
      for _, card in ipairs(move:gained(me, "delayed"):filter(pattern)) do
        cancel_arrival(me, move, card)
      end
    end,
  })
end

return cancelling
