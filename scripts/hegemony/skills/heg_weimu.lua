local cancelling = require("cancelling")

local weimu = sgs.skill("heg_weimu", { compulsory = true })
cancelling.add(weimu, { type = { "trick", "delayed_trick" }, color = "black" })
