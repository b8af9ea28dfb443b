-- What a player gets the first time that both their generals are revealed.
local generals = require("mode.generals")
local hegemony = require("mode.hegemony")

---@param player Player
local function reward_companions(player)
  local options = player.wounded and { "draw", "recover" } or { "draw" }
  local chosen = player:choose_option(options, { optional = true, prompt = "companion_bonus" })
  if chosen == "draw" then
    player:draw(2)
  elseif chosen == "recover" then
    player:recover(1)
  end
end

---@param player Player
local function reward_spare_half(player)
  if player:choose_option({ "draw" }, { optional = true, prompt = "half_heart_bonus" }) then
    player:draw(1)
  end
end

hegemony:on("table_set", {
  run = function()
    for _, player in ipairs(game.players) do
      if #player.hidden > 0 then
        player:remember("awaits_bonuses", true)
      end
    end
  end,
})

hegemony:on("general_revealed", {
  when = function(player)
    return player.general and player.deputy and player:recall("awaits_bonuses") ~= nil
  end,
  run = function(player)
    player:remember("awaits_bonuses", nil)
    local main, deputy = assert(player.general), assert(player.deputy)
    if generals.are_companions(main, deputy) then
      reward_companions(player)
    end
    if generals.half_hearts(main, deputy) % 2 == 1 then
      reward_spare_half(player)
    end
  end,
})
