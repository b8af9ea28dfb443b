---@param holder Player
---@param aim AimEvent
local function move_on(holder, aim)
  local receiver = holder.others:find(function(other)
    return other:can_receive(aim.card)
  end) or holder
  receiver:place(aim.card)
end

sgs.card("lightning", {
  targets = "self",
  effect = function(holder, aim)
    local card = holder:judge()
    if card.suit == "spade" and card.rank >= 2 and card.rank <= 9 then
      holder:take_damage(3, { element = "thunder" })
    else
      move_on(holder, aim)
    end
  end,
  missed = move_on,
})
