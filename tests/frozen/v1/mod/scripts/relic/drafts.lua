-- `probe` overrides all three, so none of these handlers may run.
local function replaced()
  error("this was overridden")
end

sgs.skill("drafted"):active({ run = replaced })
sgs.card("gift", { targets = "self", effect = replaced })
sgs.mode("draft", { winners = replaced })
