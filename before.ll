declare i32 @putchar(i32)
declare double @llvm.fabs.f64(double)
define void @show(i1 %truth) noinline {
  %digit = select i1 %truth, i32 49, i32 48
  call i32 @putchar(i32 %digit)
  ret void
}
define void @compare(double %x, double %y) noinline {
  %size = call double @llvm.fabs.f64(double %x)
  %v1 = fcmp false double %x, %x
  call void @show(i1 %v1)
  %v2 = fcmp false double %x, 0x7FF8000000000000
  call void @show(i1 %v2)
  %v3 = fcmp false double 0x7FF8000000000000, %size
  call void @show(i1 %v3)
  %v4 = fcmp false double %x, 0x7FF0000000000000
  call void @show(i1 %v4)
  %v5 = fcmp false double 0x7FF0000000000000, %size
  call void @show(i1 %v5)
  %v6 = fcmp false double %x, 0xFFF0000000000000
  call void @show(i1 %v6)
  %v7 = fcmp false double 0xFFF0000000000000, %size
  call void @show(i1 %v7)
  %v8 = fcmp false double %x, -1.0
  call void @show(i1 %v8)
  %v9 = fcmp false double -1.0, %size
  call void @show(i1 %v9)
  %v10 = fcmp false double %x, -0.0
  call void @show(i1 %v10)
  %v11 = fcmp false double -0.0, %size
  call void @show(i1 %v11)
  %v12 = fcmp false double %x, 0.0
  call void @show(i1 %v12)
  %v13 = fcmp false double 0.0, %size
  call void @show(i1 %v13)
  %v14 = fcmp false double %x, 1.0
  call void @show(i1 %v14)
  %v15 = fcmp false double 1.0, %size
  call void @show(i1 %v15)
  %v16 = fcmp false double %x, %y
  %v17 = fcmp false double %y, %x
  %v18 = and i1 %v16, %v17
  call void @show(i1 %v18)
  %v19 = fcmp false double %x, %y
  %v20 = fcmp false double %x, %y
  %v21 = select i1 %v19, i1 true, i1 %v20
  call void @show(i1 %v21)
  %v22 = fcmp false double %x, %y
  %v23 = fcmp oeq double %y, %x
  %v24 = and i1 %v22, %v23
  call void @show(i1 %v24)
  %v25 = fcmp false double %x, %y
  %v26 = fcmp oeq double %x, %y
  %v27 = select i1 %v25, i1 true, i1 %v26
  call void @show(i1 %v27)
  %v28 = fcmp false double %x, %y
  %v29 = fcmp ogt double %y, %x
  %v30 = and i1 %v28, %v29
  call void @show(i1 %v30)
  %v31 = fcmp false double %x, %y
  %v32 = fcmp ogt double %x, %y
  %v33 = select i1 %v31, i1 true, i1 %v32
  call void @show(i1 %v33)
  %v34 = fcmp false double %x, %y
  %v35 = fcmp oge double %y, %x
  %v36 = and i1 %v34, %v35
  call void @show(i1 %v36)
  %v37 = fcmp false double %x, %y
  %v38 = fcmp oge double %x, %y
  %v39 = select i1 %v37, i1 true, i1 %v38
  call void @show(i1 %v39)
  %v40 = fcmp false double %x, %y
  %v41 = fcmp olt double %y, %x
  %v42 = and i1 %v40, %v41
  call void @show(i1 %v42)
  %v43 = fcmp false double %x, %y
  %v44 = fcmp olt double %x, %y
  %v45 = select i1 %v43, i1 true, i1 %v44
  call void @show(i1 %v45)
  %v46 = fcmp false double %x, %y
  %v47 = fcmp ole double %y, %x
  %v48 = and i1 %v46, %v47
  call void @show(i1 %v48)
  %v49 = fcmp false double %x, %y
  %v50 = fcmp ole double %x, %y
  %v51 = select i1 %v49, i1 true, i1 %v50
  call void @show(i1 %v51)
  %v52 = fcmp false double %x, %y
  %v53 = fcmp one double %y, %x
  %v54 = and i1 %v52, %v53
  call void @show(i1 %v54)
  %v55 = fcmp false double %x, %y
  %v56 = fcmp one double %x, %y
  %v57 = select i1 %v55, i1 true, i1 %v56
  call void @show(i1 %v57)
  %v58 = fcmp false double %x, %y
  %v59 = fcmp ord double %y, %x
  %v60 = and i1 %v58, %v59
  call void @show(i1 %v60)
  %v61 = fcmp false double %x, %y
  %v62 = fcmp ord double %x, %y
  %v63 = select i1 %v61, i1 true, i1 %v62
  call void @show(i1 %v63)
  %v64 = fcmp false double %x, %y
  %v65 = fcmp uno double %y, %x
  %v66 = and i1 %v64, %v65
  call void @show(i1 %v66)
  %v67 = fcmp false double %x, %y
  %v68 = fcmp uno double %x, %y
  %v69 = select i1 %v67, i1 true, i1 %v68
  call void @show(i1 %v69)
  %v70 = fcmp false double %x, %y
  %v71 = fcmp ueq double %y, %x
  %v72 = and i1 %v70, %v71
  call void @show(i1 %v72)
  %v73 = fcmp false double %x, %y
  %v74 = fcmp ueq double %x, %y
  %v75 = select i1 %v73, i1 true, i1 %v74
  call void @show(i1 %v75)
  %v76 = fcmp false double %x, %y
  %v77 = fcmp ugt double %y, %x
  %v78 = and i1 %v76, %v77
  call void @show(i1 %v78)
  %v79 = fcmp false double %x, %y
  %v80 = fcmp ugt double %x, %y
  %v81 = select i1 %v79, i1 true, i1 %v80
  call void @show(i1 %v81)
  %v82 = fcmp false double %x, %y
  %v83 = fcmp uge double %y, %x
  %v84 = and i1 %v82, %v83
  call void @show(i1 %v84)
  %v85 = fcmp false double %x, %y
  %v86 = fcmp uge double %x, %y
  %v87 = select i1 %v85, i1 true, i1 %v86
  call void @show(i1 %v87)
  %v88 = fcmp false double %x, %y
  %v89 = fcmp ult double %y, %x
  %v90 = and i1 %v88, %v89
  call void @show(i1 %v90)
  %v91 = fcmp false double %x, %y
  %v92 = fcmp ult double %x, %y
  %v93 = select i1 %v91, i1 true, i1 %v92
  call void @show(i1 %v93)
  %v94 = fcmp false double %x, %y
  %v95 = fcmp ule double %y, %x
  %v96 = and i1 %v94, %v95
  call void @show(i1 %v96)
  %v97 = fcmp false double %x, %y
  %v98 = fcmp ule double %x, %y
  %v99 = select i1 %v97, i1 true, i1 %v98
  call void @show(i1 %v99)
  %v100 = fcmp false double %x, %y
  %v101 = fcmp une double %y, %x
  %v102 = and i1 %v100, %v101
  call void @show(i1 %v102)
  %v103 = fcmp false double %x, %y
  %v104 = fcmp une double %x, %y
  %v105 = select i1 %v103, i1 true, i1 %v104
  call void @show(i1 %v105)
  %v106 = fcmp false double %x, %y
  %v107 = fcmp true double %y, %x
  %v108 = and i1 %v106, %v107
  call void @show(i1 %v108)
  %v109 = fcmp false double %x, %y
  %v110 = fcmp true double %x, %y
  %v111 = select i1 %v109, i1 true, i1 %v110
  call void @show(i1 %v111)
  %v112 = fcmp oeq double %x, %x
  call void @show(i1 %v112)
  %v113 = fcmp oeq double %x, 0x7FF8000000000000
  call void @show(i1 %v113)
  %v114 = fcmp oeq double 0x7FF8000000000000, %size
  call void @show(i1 %v114)
  %v115 = fcmp oeq double %x, 0x7FF0000000000000
  call void @show(i1 %v115)
  %v116 = fcmp oeq double 0x7FF0000000000000, %size
  call void @show(i1 %v116)
  %v117 = fcmp oeq double %x, 0xFFF0000000000000
  call void @show(i1 %v117)
  %v118 = fcmp oeq double 0xFFF0000000000000, %size
  call void @show(i1 %v118)
  %v119 = fcmp oeq double %x, -1.0
  call void @show(i1 %v119)
  %v120 = fcmp oeq double -1.0, %size
  call void @show(i1 %v120)
  %v121 = fcmp oeq double %x, -0.0
  call void @show(i1 %v121)
  %v122 = fcmp oeq double -0.0, %size
  call void @show(i1 %v122)
  %v123 = fcmp oeq double %x, 0.0
  call void @show(i1 %v123)
  %v124 = fcmp oeq double 0.0, %size
  call void @show(i1 %v124)
  %v125 = fcmp oeq double %x, 1.0
  call void @show(i1 %v125)
  %v126 = fcmp oeq double 1.0, %size
  call void @show(i1 %v126)
  %v127 = fcmp oeq double %x, %y
  %v128 = fcmp false double %y, %x
  %v129 = and i1 %v127, %v128
  call void @show(i1 %v129)
  %v130 = fcmp oeq double %x, %y
  %v131 = fcmp false double %x, %y
  %v132 = select i1 %v130, i1 true, i1 %v131
  call void @show(i1 %v132)
  %v133 = fcmp oeq double %x, %y
  %v134 = fcmp oeq double %y, %x
  %v135 = and i1 %v133, %v134
  call void @show(i1 %v135)
  %v136 = fcmp oeq double %x, %y
  %v137 = fcmp oeq double %x, %y
  %v138 = select i1 %v136, i1 true, i1 %v137
  call void @show(i1 %v138)
  %v139 = fcmp oeq double %x, %y
  %v140 = fcmp ogt double %y, %x
  %v141 = and i1 %v139, %v140
  call void @show(i1 %v141)
  %v142 = fcmp oeq double %x, %y
  %v143 = fcmp ogt double %x, %y
  %v144 = select i1 %v142, i1 true, i1 %v143
  call void @show(i1 %v144)
  %v145 = fcmp oeq double %x, %y
  %v146 = fcmp oge double %y, %x
  %v147 = and i1 %v145, %v146
  call void @show(i1 %v147)
  %v148 = fcmp oeq double %x, %y
  %v149 = fcmp oge double %x, %y
  %v150 = select i1 %v148, i1 true, i1 %v149
  call void @show(i1 %v150)
  %v151 = fcmp oeq double %x, %y
  %v152 = fcmp olt double %y, %x
  %v153 = and i1 %v151, %v152
  call void @show(i1 %v153)
  %v154 = fcmp oeq double %x, %y
  %v155 = fcmp olt double %x, %y
  %v156 = select i1 %v154, i1 true, i1 %v155
  call void @show(i1 %v156)
  %v157 = fcmp oeq double %x, %y
  %v158 = fcmp ole double %y, %x
  %v159 = and i1 %v157, %v158
  call void @show(i1 %v159)
  %v160 = fcmp oeq double %x, %y
  %v161 = fcmp ole double %x, %y
  %v162 = select i1 %v160, i1 true, i1 %v161
  call void @show(i1 %v162)
  %v163 = fcmp oeq double %x, %y
  %v164 = fcmp one double %y, %x
  %v165 = and i1 %v163, %v164
  call void @show(i1 %v165)
  %v166 = fcmp oeq double %x, %y
  %v167 = fcmp one double %x, %y
  %v168 = select i1 %v166, i1 true, i1 %v167
  call void @show(i1 %v168)
  %v169 = fcmp oeq double %x, %y
  %v170 = fcmp ord double %y, %x
  %v171 = and i1 %v169, %v170
  call void @show(i1 %v171)
  %v172 = fcmp oeq double %x, %y
  %v173 = fcmp ord double %x, %y
  %v174 = select i1 %v172, i1 true, i1 %v173
  call void @show(i1 %v174)
  %v175 = fcmp oeq double %x, %y
  %v176 = fcmp uno double %y, %x
  %v177 = and i1 %v175, %v176
  call void @show(i1 %v177)
  %v178 = fcmp oeq double %x, %y
  %v179 = fcmp uno double %x, %y
  %v180 = select i1 %v178, i1 true, i1 %v179
  call void @show(i1 %v180)
  %v181 = fcmp oeq double %x, %y
  %v182 = fcmp ueq double %y, %x
  %v183 = and i1 %v181, %v182
  call void @show(i1 %v183)
  %v184 = fcmp oeq double %x, %y
  %v185 = fcmp ueq double %x, %y
  %v186 = select i1 %v184, i1 true, i1 %v185
  call void @show(i1 %v186)
  %v187 = fcmp oeq double %x, %y
  %v188 = fcmp ugt double %y, %x
  %v189 = and i1 %v187, %v188
  call void @show(i1 %v189)
  %v190 = fcmp oeq double %x, %y
  %v191 = fcmp ugt double %x, %y
  %v192 = select i1 %v190, i1 true, i1 %v191
  call void @show(i1 %v192)
  %v193 = fcmp oeq double %x, %y
  %v194 = fcmp uge double %y, %x
  %v195 = and i1 %v193, %v194
  call void @show(i1 %v195)
  %v196 = fcmp oeq double %x, %y
  %v197 = fcmp uge double %x, %y
  %v198 = select i1 %v196, i1 true, i1 %v197
  call void @show(i1 %v198)
  %v199 = fcmp oeq double %x, %y
  %v200 = fcmp ult double %y, %x
  %v201 = and i1 %v199, %v200
  call void @show(i1 %v201)
  %v202 = fcmp oeq double %x, %y
  %v203 = fcmp ult double %x, %y
  %v204 = select i1 %v202, i1 true, i1 %v203
  call void @show(i1 %v204)
  %v205 = fcmp oeq double %x, %y
  %v206 = fcmp ule double %y, %x
  %v207 = and i1 %v205, %v206
  call void @show(i1 %v207)
  %v208 = fcmp oeq double %x, %y
  %v209 = fcmp ule double %x, %y
  %v210 = select i1 %v208, i1 true, i1 %v209
  call void @show(i1 %v210)
  %v211 = fcmp oeq double %x, %y
  %v212 = fcmp une double %y, %x
  %v213 = and i1 %v211, %v212
  call void @show(i1 %v213)
  %v214 = fcmp oeq double %x, %y
  %v215 = fcmp une double %x, %y
  %v216 = select i1 %v214, i1 true, i1 %v215
  call void @show(i1 %v216)
  %v217 = fcmp oeq double %x, %y
  %v218 = fcmp true double %y, %x
  %v219 = and i1 %v217, %v218
  call void @show(i1 %v219)
  %v220 = fcmp oeq double %x, %y
  %v221 = fcmp true double %x, %y
  %v222 = select i1 %v220, i1 true, i1 %v221
  call void @show(i1 %v222)
  %v223 = fcmp ogt double %x, %x
  call void @show(i1 %v223)
  %v224 = fcmp ogt double %x, 0x7FF8000000000000
  call void @show(i1 %v224)
  %v225 = fcmp ogt double 0x7FF8000000000000, %size
  call void @show(i1 %v225)
  %v226 = fcmp ogt double %x, 0x7FF0000000000000
  call void @show(i1 %v226)
  %v227 = fcmp ogt double 0x7FF0000000000000, %size
  call void @show(i1 %v227)
  %v228 = fcmp ogt double %x, 0xFFF0000000000000
  call void @show(i1 %v228)
  %v229 = fcmp ogt double 0xFFF0000000000000, %size
  call void @show(i1 %v229)
  %v230 = fcmp ogt double %x, -1.0
  call void @show(i1 %v230)
  %v231 = fcmp ogt double -1.0, %size
  call void @show(i1 %v231)
  %v232 = fcmp ogt double %x, -0.0
  call void @show(i1 %v232)
  %v233 = fcmp ogt double -0.0, %size
  call void @show(i1 %v233)
  %v234 = fcmp ogt double %x, 0.0
  call void @show(i1 %v234)
  %v235 = fcmp ogt double 0.0, %size
  call void @show(i1 %v235)
  %v236 = fcmp ogt double %x, 1.0
  call void @show(i1 %v236)
  %v237 = fcmp ogt double 1.0, %size
  call void @show(i1 %v237)
  %v238 = fcmp ogt double %x, %y
  %v239 = fcmp false double %y, %x
  %v240 = and i1 %v238, %v239
  call void @show(i1 %v240)
  %v241 = fcmp ogt double %x, %y
  %v242 = fcmp false double %x, %y
  %v243 = select i1 %v241, i1 true, i1 %v242
  call void @show(i1 %v243)
  %v244 = fcmp ogt double %x, %y
  %v245 = fcmp oeq double %y, %x
  %v246 = and i1 %v244, %v245
  call void @show(i1 %v246)
  %v247 = fcmp ogt double %x, %y
  %v248 = fcmp oeq double %x, %y
  %v249 = select i1 %v247, i1 true, i1 %v248
  call void @show(i1 %v249)
  %v250 = fcmp ogt double %x, %y
  %v251 = fcmp ogt double %y, %x
  %v252 = and i1 %v250, %v251
  call void @show(i1 %v252)
  %v253 = fcmp ogt double %x, %y
  %v254 = fcmp ogt double %x, %y
  %v255 = select i1 %v253, i1 true, i1 %v254
  call void @show(i1 %v255)
  %v256 = fcmp ogt double %x, %y
  %v257 = fcmp oge double %y, %x
  %v258 = and i1 %v256, %v257
  call void @show(i1 %v258)
  %v259 = fcmp ogt double %x, %y
  %v260 = fcmp oge double %x, %y
  %v261 = select i1 %v259, i1 true, i1 %v260
  call void @show(i1 %v261)
  %v262 = fcmp ogt double %x, %y
  %v263 = fcmp olt double %y, %x
  %v264 = and i1 %v262, %v263
  call void @show(i1 %v264)
  %v265 = fcmp ogt double %x, %y
  %v266 = fcmp olt double %x, %y
  %v267 = select i1 %v265, i1 true, i1 %v266
  call void @show(i1 %v267)
  %v268 = fcmp ogt double %x, %y
  %v269 = fcmp ole double %y, %x
  %v270 = and i1 %v268, %v269
  call void @show(i1 %v270)
  %v271 = fcmp ogt double %x, %y
  %v272 = fcmp ole double %x, %y
  %v273 = select i1 %v271, i1 true, i1 %v272
  call void @show(i1 %v273)
  %v274 = fcmp ogt double %x, %y
  %v275 = fcmp one double %y, %x
  %v276 = and i1 %v274, %v275
  call void @show(i1 %v276)
  %v277 = fcmp ogt double %x, %y
  %v278 = fcmp one double %x, %y
  %v279 = select i1 %v277, i1 true, i1 %v278
  call void @show(i1 %v279)
  %v280 = fcmp ogt double %x, %y
  %v281 = fcmp ord double %y, %x
  %v282 = and i1 %v280, %v281
  call void @show(i1 %v282)
  %v283 = fcmp ogt double %x, %y
  %v284 = fcmp ord double %x, %y
  %v285 = select i1 %v283, i1 true, i1 %v284
  call void @show(i1 %v285)
  %v286 = fcmp ogt double %x, %y
  %v287 = fcmp uno double %y, %x
  %v288 = and i1 %v286, %v287
  call void @show(i1 %v288)
  %v289 = fcmp ogt double %x, %y
  %v290 = fcmp uno double %x, %y
  %v291 = select i1 %v289, i1 true, i1 %v290
  call void @show(i1 %v291)
  %v292 = fcmp ogt double %x, %y
  %v293 = fcmp ueq double %y, %x
  %v294 = and i1 %v292, %v293
  call void @show(i1 %v294)
  %v295 = fcmp ogt double %x, %y
  %v296 = fcmp ueq double %x, %y
  %v297 = select i1 %v295, i1 true, i1 %v296
  call void @show(i1 %v297)
  %v298 = fcmp ogt double %x, %y
  %v299 = fcmp ugt double %y, %x
  %v300 = and i1 %v298, %v299
  call void @show(i1 %v300)
  %v301 = fcmp ogt double %x, %y
  %v302 = fcmp ugt double %x, %y
  %v303 = select i1 %v301, i1 true, i1 %v302
  call void @show(i1 %v303)
  %v304 = fcmp ogt double %x, %y
  %v305 = fcmp uge double %y, %x
  %v306 = and i1 %v304, %v305
  call void @show(i1 %v306)
  %v307 = fcmp ogt double %x, %y
  %v308 = fcmp uge double %x, %y
  %v309 = select i1 %v307, i1 true, i1 %v308
  call void @show(i1 %v309)
  %v310 = fcmp ogt double %x, %y
  %v311 = fcmp ult double %y, %x
  %v312 = and i1 %v310, %v311
  call void @show(i1 %v312)
  %v313 = fcmp ogt double %x, %y
  %v314 = fcmp ult double %x, %y
  %v315 = select i1 %v313, i1 true, i1 %v314
  call void @show(i1 %v315)
  %v316 = fcmp ogt double %x, %y
  %v317 = fcmp ule double %y, %x
  %v318 = and i1 %v316, %v317
  call void @show(i1 %v318)
  %v319 = fcmp ogt double %x, %y
  %v320 = fcmp ule double %x, %y
  %v321 = select i1 %v319, i1 true, i1 %v320
  call void @show(i1 %v321)
  %v322 = fcmp ogt double %x, %y
  %v323 = fcmp une double %y, %x
  %v324 = and i1 %v322, %v323
  call void @show(i1 %v324)
  %v325 = fcmp ogt double %x, %y
  %v326 = fcmp une double %x, %y
  %v327 = select i1 %v325, i1 true, i1 %v326
  call void @show(i1 %v327)
  %v328 = fcmp ogt double %x, %y
  %v329 = fcmp true double %y, %x
  %v330 = and i1 %v328, %v329
  call void @show(i1 %v330)
  %v331 = fcmp ogt double %x, %y
  %v332 = fcmp true double %x, %y
  %v333 = select i1 %v331, i1 true, i1 %v332
  call void @show(i1 %v333)
  %v334 = fcmp oge double %x, %x
  call void @show(i1 %v334)
  %v335 = fcmp oge double %x, 0x7FF8000000000000
  call void @show(i1 %v335)
  %v336 = fcmp oge double 0x7FF8000000000000, %size
  call void @show(i1 %v336)
  %v337 = fcmp oge double %x, 0x7FF0000000000000
  call void @show(i1 %v337)
  %v338 = fcmp oge double 0x7FF0000000000000, %size
  call void @show(i1 %v338)
  %v339 = fcmp oge double %x, 0xFFF0000000000000
  call void @show(i1 %v339)
  %v340 = fcmp oge double 0xFFF0000000000000, %size
  call void @show(i1 %v340)
  %v341 = fcmp oge double %x, -1.0
  call void @show(i1 %v341)
  %v342 = fcmp oge double -1.0, %size
  call void @show(i1 %v342)
  %v343 = fcmp oge double %x, -0.0
  call void @show(i1 %v343)
  %v344 = fcmp oge double -0.0, %size
  call void @show(i1 %v344)
  %v345 = fcmp oge double %x, 0.0
  call void @show(i1 %v345)
  %v346 = fcmp oge double 0.0, %size
  call void @show(i1 %v346)
  %v347 = fcmp oge double %x, 1.0
  call void @show(i1 %v347)
  %v348 = fcmp oge double 1.0, %size
  call void @show(i1 %v348)
  %v349 = fcmp oge double %x, %y
  %v350 = fcmp false double %y, %x
  %v351 = and i1 %v349, %v350
  call void @show(i1 %v351)
  %v352 = fcmp oge double %x, %y
  %v353 = fcmp false double %x, %y
  %v354 = select i1 %v352, i1 true, i1 %v353
  call void @show(i1 %v354)
  %v355 = fcmp oge double %x, %y
  %v356 = fcmp oeq double %y, %x
  %v357 = and i1 %v355, %v356
  call void @show(i1 %v357)
  %v358 = fcmp oge double %x, %y
  %v359 = fcmp oeq double %x, %y
  %v360 = select i1 %v358, i1 true, i1 %v359
  call void @show(i1 %v360)
  %v361 = fcmp oge double %x, %y
  %v362 = fcmp ogt double %y, %x
  %v363 = and i1 %v361, %v362
  call void @show(i1 %v363)
  %v364 = fcmp oge double %x, %y
  %v365 = fcmp ogt double %x, %y
  %v366 = select i1 %v364, i1 true, i1 %v365
  call void @show(i1 %v366)
  %v367 = fcmp oge double %x, %y
  %v368 = fcmp oge double %y, %x
  %v369 = and i1 %v367, %v368
  call void @show(i1 %v369)
  %v370 = fcmp oge double %x, %y
  %v371 = fcmp oge double %x, %y
  %v372 = select i1 %v370, i1 true, i1 %v371
  call void @show(i1 %v372)
  %v373 = fcmp oge double %x, %y
  %v374 = fcmp olt double %y, %x
  %v375 = and i1 %v373, %v374
  call void @show(i1 %v375)
  %v376 = fcmp oge double %x, %y
  %v377 = fcmp olt double %x, %y
  %v378 = select i1 %v376, i1 true, i1 %v377
  call void @show(i1 %v378)
  %v379 = fcmp oge double %x, %y
  %v380 = fcmp ole double %y, %x
  %v381 = and i1 %v379, %v380
  call void @show(i1 %v381)
  %v382 = fcmp oge double %x, %y
  %v383 = fcmp ole double %x, %y
  %v384 = select i1 %v382, i1 true, i1 %v383
  call void @show(i1 %v384)
  %v385 = fcmp oge double %x, %y
  %v386 = fcmp one double %y, %x
  %v387 = and i1 %v385, %v386
  call void @show(i1 %v387)
  %v388 = fcmp oge double %x, %y
  %v389 = fcmp one double %x, %y
  %v390 = select i1 %v388, i1 true, i1 %v389
  call void @show(i1 %v390)
  %v391 = fcmp oge double %x, %y
  %v392 = fcmp ord double %y, %x
  %v393 = and i1 %v391, %v392
  call void @show(i1 %v393)
  %v394 = fcmp oge double %x, %y
  %v395 = fcmp ord double %x, %y
  %v396 = select i1 %v394, i1 true, i1 %v395
  call void @show(i1 %v396)
  %v397 = fcmp oge double %x, %y
  %v398 = fcmp uno double %y, %x
  %v399 = and i1 %v397, %v398
  call void @show(i1 %v399)
  %v400 = fcmp oge double %x, %y
  %v401 = fcmp uno double %x, %y
  %v402 = select i1 %v400, i1 true, i1 %v401
  call void @show(i1 %v402)
  %v403 = fcmp oge double %x, %y
  %v404 = fcmp ueq double %y, %x
  %v405 = and i1 %v403, %v404
  call void @show(i1 %v405)
  %v406 = fcmp oge double %x, %y
  %v407 = fcmp ueq double %x, %y
  %v408 = select i1 %v406, i1 true, i1 %v407
  call void @show(i1 %v408)
  %v409 = fcmp oge double %x, %y
  %v410 = fcmp ugt double %y, %x
  %v411 = and i1 %v409, %v410
  call void @show(i1 %v411)
  %v412 = fcmp oge double %x, %y
  %v413 = fcmp ugt double %x, %y
  %v414 = select i1 %v412, i1 true, i1 %v413
  call void @show(i1 %v414)
  %v415 = fcmp oge double %x, %y
  %v416 = fcmp uge double %y, %x
  %v417 = and i1 %v415, %v416
  call void @show(i1 %v417)
  %v418 = fcmp oge double %x, %y
  %v419 = fcmp uge double %x, %y
  %v420 = select i1 %v418, i1 true, i1 %v419
  call void @show(i1 %v420)
  %v421 = fcmp oge double %x, %y
  %v422 = fcmp ult double %y, %x
  %v423 = and i1 %v421, %v422
  call void @show(i1 %v423)
  %v424 = fcmp oge double %x, %y
  %v425 = fcmp ult double %x, %y
  %v426 = select i1 %v424, i1 true, i1 %v425
  call void @show(i1 %v426)
  %v427 = fcmp oge double %x, %y
  %v428 = fcmp ule double %y, %x
  %v429 = and i1 %v427, %v428
  call void @show(i1 %v429)
  %v430 = fcmp oge double %x, %y
  %v431 = fcmp ule double %x, %y
  %v432 = select i1 %v430, i1 true, i1 %v431
  call void @show(i1 %v432)
  %v433 = fcmp oge double %x, %y
  %v434 = fcmp une double %y, %x
  %v435 = and i1 %v433, %v434
  call void @show(i1 %v435)
  %v436 = fcmp oge double %x, %y
  %v437 = fcmp une double %x, %y
  %v438 = select i1 %v436, i1 true, i1 %v437
  call void @show(i1 %v438)
  %v439 = fcmp oge double %x, %y
  %v440 = fcmp true double %y, %x
  %v441 = and i1 %v439, %v440
  call void @show(i1 %v441)
  %v442 = fcmp oge double %x, %y
  %v443 = fcmp true double %x, %y
  %v444 = select i1 %v442, i1 true, i1 %v443
  call void @show(i1 %v444)
  %v445 = fcmp olt double %x, %x
  call void @show(i1 %v445)
  %v446 = fcmp olt double %x, 0x7FF8000000000000
  call void @show(i1 %v446)
  %v447 = fcmp olt double 0x7FF8000000000000, %size
  call void @show(i1 %v447)
  %v448 = fcmp olt double %x, 0x7FF0000000000000
  call void @show(i1 %v448)
  %v449 = fcmp olt double 0x7FF0000000000000, %size
  call void @show(i1 %v449)
  %v450 = fcmp olt double %x, 0xFFF0000000000000
  call void @show(i1 %v450)
  %v451 = fcmp olt double 0xFFF0000000000000, %size
  call void @show(i1 %v451)
  %v452 = fcmp olt double %x, -1.0
  call void @show(i1 %v452)
  %v453 = fcmp olt double -1.0, %size
  call void @show(i1 %v453)
  %v454 = fcmp olt double %x, -0.0
  call void @show(i1 %v454)
  %v455 = fcmp olt double -0.0, %size
  call void @show(i1 %v455)
  %v456 = fcmp olt double %x, 0.0
  call void @show(i1 %v456)
  %v457 = fcmp olt double 0.0, %size
  call void @show(i1 %v457)
  %v458 = fcmp olt double %x, 1.0
  call void @show(i1 %v458)
  %v459 = fcmp olt double 1.0, %size
  call void @show(i1 %v459)
  %v460 = fcmp olt double %x, %y
  %v461 = fcmp false double %y, %x
  %v462 = and i1 %v460, %v461
  call void @show(i1 %v462)
  %v463 = fcmp olt double %x, %y
  %v464 = fcmp false double %x, %y
  %v465 = select i1 %v463, i1 true, i1 %v464
  call void @show(i1 %v465)
  %v466 = fcmp olt double %x, %y
  %v467 = fcmp oeq double %y, %x
  %v468 = and i1 %v466, %v467
  call void @show(i1 %v468)
  %v469 = fcmp olt double %x, %y
  %v470 = fcmp oeq double %x, %y
  %v471 = select i1 %v469, i1 true, i1 %v470
  call void @show(i1 %v471)
  %v472 = fcmp olt double %x, %y
  %v473 = fcmp ogt double %y, %x
  %v474 = and i1 %v472, %v473
  call void @show(i1 %v474)
  %v475 = fcmp olt double %x, %y
  %v476 = fcmp ogt double %x, %y
  %v477 = select i1 %v475, i1 true, i1 %v476
  call void @show(i1 %v477)
  %v478 = fcmp olt double %x, %y
  %v479 = fcmp oge double %y, %x
  %v480 = and i1 %v478, %v479
  call void @show(i1 %v480)
  %v481 = fcmp olt double %x, %y
  %v482 = fcmp oge double %x, %y
  %v483 = select i1 %v481, i1 true, i1 %v482
  call void @show(i1 %v483)
  %v484 = fcmp olt double %x, %y
  %v485 = fcmp olt double %y, %x
  %v486 = and i1 %v484, %v485
  call void @show(i1 %v486)
  %v487 = fcmp olt double %x, %y
  %v488 = fcmp olt double %x, %y
  %v489 = select i1 %v487, i1 true, i1 %v488
  call void @show(i1 %v489)
  %v490 = fcmp olt double %x, %y
  %v491 = fcmp ole double %y, %x
  %v492 = and i1 %v490, %v491
  call void @show(i1 %v492)
  %v493 = fcmp olt double %x, %y
  %v494 = fcmp ole double %x, %y
  %v495 = select i1 %v493, i1 true, i1 %v494
  call void @show(i1 %v495)
  %v496 = fcmp olt double %x, %y
  %v497 = fcmp one double %y, %x
  %v498 = and i1 %v496, %v497
  call void @show(i1 %v498)
  %v499 = fcmp olt double %x, %y
  %v500 = fcmp one double %x, %y
  %v501 = select i1 %v499, i1 true, i1 %v500
  call void @show(i1 %v501)
  %v502 = fcmp olt double %x, %y
  %v503 = fcmp ord double %y, %x
  %v504 = and i1 %v502, %v503
  call void @show(i1 %v504)
  %v505 = fcmp olt double %x, %y
  %v506 = fcmp ord double %x, %y
  %v507 = select i1 %v505, i1 true, i1 %v506
  call void @show(i1 %v507)
  %v508 = fcmp olt double %x, %y
  %v509 = fcmp uno double %y, %x
  %v510 = and i1 %v508, %v509
  call void @show(i1 %v510)
  %v511 = fcmp olt double %x, %y
  %v512 = fcmp uno double %x, %y
  %v513 = select i1 %v511, i1 true, i1 %v512
  call void @show(i1 %v513)
  %v514 = fcmp olt double %x, %y
  %v515 = fcmp ueq double %y, %x
  %v516 = and i1 %v514, %v515
  call void @show(i1 %v516)
  %v517 = fcmp olt double %x, %y
  %v518 = fcmp ueq double %x, %y
  %v519 = select i1 %v517, i1 true, i1 %v518
  call void @show(i1 %v519)
  %v520 = fcmp olt double %x, %y
  %v521 = fcmp ugt double %y, %x
  %v522 = and i1 %v520, %v521
  call void @show(i1 %v522)
  %v523 = fcmp olt double %x, %y
  %v524 = fcmp ugt double %x, %y
  %v525 = select i1 %v523, i1 true, i1 %v524
  call void @show(i1 %v525)
  %v526 = fcmp olt double %x, %y
  %v527 = fcmp uge double %y, %x
  %v528 = and i1 %v526, %v527
  call void @show(i1 %v528)
  %v529 = fcmp olt double %x, %y
  %v530 = fcmp uge double %x, %y
  %v531 = select i1 %v529, i1 true, i1 %v530
  call void @show(i1 %v531)
  %v532 = fcmp olt double %x, %y
  %v533 = fcmp ult double %y, %x
  %v534 = and i1 %v532, %v533
  call void @show(i1 %v534)
  %v535 = fcmp olt double %x, %y
  %v536 = fcmp ult double %x, %y
  %v537 = select i1 %v535, i1 true, i1 %v536
  call void @show(i1 %v537)
  %v538 = fcmp olt double %x, %y
  %v539 = fcmp ule double %y, %x
  %v540 = and i1 %v538, %v539
  call void @show(i1 %v540)
  %v541 = fcmp olt double %x, %y
  %v542 = fcmp ule double %x, %y
  %v543 = select i1 %v541, i1 true, i1 %v542
  call void @show(i1 %v543)
  %v544 = fcmp olt double %x, %y
  %v545 = fcmp une double %y, %x
  %v546 = and i1 %v544, %v545
  call void @show(i1 %v546)
  %v547 = fcmp olt double %x, %y
  %v548 = fcmp une double %x, %y
  %v549 = select i1 %v547, i1 true, i1 %v548
  call void @show(i1 %v549)
  %v550 = fcmp olt double %x, %y
  %v551 = fcmp true double %y, %x
  %v552 = and i1 %v550, %v551
  call void @show(i1 %v552)
  %v553 = fcmp olt double %x, %y
  %v554 = fcmp true double %x, %y
  %v555 = select i1 %v553, i1 true, i1 %v554
  call void @show(i1 %v555)
  %v556 = fcmp ole double %x, %x
  call void @show(i1 %v556)
  %v557 = fcmp ole double %x, 0x7FF8000000000000
  call void @show(i1 %v557)
  %v558 = fcmp ole double 0x7FF8000000000000, %size
  call void @show(i1 %v558)
  %v559 = fcmp ole double %x, 0x7FF0000000000000
  call void @show(i1 %v559)
  %v560 = fcmp ole double 0x7FF0000000000000, %size
  call void @show(i1 %v560)
  %v561 = fcmp ole double %x, 0xFFF0000000000000
  call void @show(i1 %v561)
  %v562 = fcmp ole double 0xFFF0000000000000, %size
  call void @show(i1 %v562)
  %v563 = fcmp ole double %x, -1.0
  call void @show(i1 %v563)
  %v564 = fcmp ole double -1.0, %size
  call void @show(i1 %v564)
  %v565 = fcmp ole double %x, -0.0
  call void @show(i1 %v565)
  %v566 = fcmp ole double -0.0, %size
  call void @show(i1 %v566)
  %v567 = fcmp ole double %x, 0.0
  call void @show(i1 %v567)
  %v568 = fcmp ole double 0.0, %size
  call void @show(i1 %v568)
  %v569 = fcmp ole double %x, 1.0
  call void @show(i1 %v569)
  %v570 = fcmp ole double 1.0, %size
  call void @show(i1 %v570)
  %v571 = fcmp ole double %x, %y
  %v572 = fcmp false double %y, %x
  %v573 = and i1 %v571, %v572
  call void @show(i1 %v573)
  %v574 = fcmp ole double %x, %y
  %v575 = fcmp false double %x, %y
  %v576 = select i1 %v574, i1 true, i1 %v575
  call void @show(i1 %v576)
  %v577 = fcmp ole double %x, %y
  %v578 = fcmp oeq double %y, %x
  %v579 = and i1 %v577, %v578
  call void @show(i1 %v579)
  %v580 = fcmp ole double %x, %y
  %v581 = fcmp oeq double %x, %y
  %v582 = select i1 %v580, i1 true, i1 %v581
  call void @show(i1 %v582)
  %v583 = fcmp ole double %x, %y
  %v584 = fcmp ogt double %y, %x
  %v585 = and i1 %v583, %v584
  call void @show(i1 %v585)
  %v586 = fcmp ole double %x, %y
  %v587 = fcmp ogt double %x, %y
  %v588 = select i1 %v586, i1 true, i1 %v587
  call void @show(i1 %v588)
  %v589 = fcmp ole double %x, %y
  %v590 = fcmp oge double %y, %x
  %v591 = and i1 %v589, %v590
  call void @show(i1 %v591)
  %v592 = fcmp ole double %x, %y
  %v593 = fcmp oge double %x, %y
  %v594 = select i1 %v592, i1 true, i1 %v593
  call void @show(i1 %v594)
  %v595 = fcmp ole double %x, %y
  %v596 = fcmp olt double %y, %x
  %v597 = and i1 %v595, %v596
  call void @show(i1 %v597)
  %v598 = fcmp ole double %x, %y
  %v599 = fcmp olt double %x, %y
  %v600 = select i1 %v598, i1 true, i1 %v599
  call void @show(i1 %v600)
  %v601 = fcmp ole double %x, %y
  %v602 = fcmp ole double %y, %x
  %v603 = and i1 %v601, %v602
  call void @show(i1 %v603)
  %v604 = fcmp ole double %x, %y
  %v605 = fcmp ole double %x, %y
  %v606 = select i1 %v604, i1 true, i1 %v605
  call void @show(i1 %v606)
  %v607 = fcmp ole double %x, %y
  %v608 = fcmp one double %y, %x
  %v609 = and i1 %v607, %v608
  call void @show(i1 %v609)
  %v610 = fcmp ole double %x, %y
  %v611 = fcmp one double %x, %y
  %v612 = select i1 %v610, i1 true, i1 %v611
  call void @show(i1 %v612)
  %v613 = fcmp ole double %x, %y
  %v614 = fcmp ord double %y, %x
  %v615 = and i1 %v613, %v614
  call void @show(i1 %v615)
  %v616 = fcmp ole double %x, %y
  %v617 = fcmp ord double %x, %y
  %v618 = select i1 %v616, i1 true, i1 %v617
  call void @show(i1 %v618)
  %v619 = fcmp ole double %x, %y
  %v620 = fcmp uno double %y, %x
  %v621 = and i1 %v619, %v620
  call void @show(i1 %v621)
  %v622 = fcmp ole double %x, %y
  %v623 = fcmp uno double %x, %y
  %v624 = select i1 %v622, i1 true, i1 %v623
  call void @show(i1 %v624)
  %v625 = fcmp ole double %x, %y
  %v626 = fcmp ueq double %y, %x
  %v627 = and i1 %v625, %v626
  call void @show(i1 %v627)
  %v628 = fcmp ole double %x, %y
  %v629 = fcmp ueq double %x, %y
  %v630 = select i1 %v628, i1 true, i1 %v629
  call void @show(i1 %v630)
  %v631 = fcmp ole double %x, %y
  %v632 = fcmp ugt double %y, %x
  %v633 = and i1 %v631, %v632
  call void @show(i1 %v633)
  %v634 = fcmp ole double %x, %y
  %v635 = fcmp ugt double %x, %y
  %v636 = select i1 %v634, i1 true, i1 %v635
  call void @show(i1 %v636)
  %v637 = fcmp ole double %x, %y
  %v638 = fcmp uge double %y, %x
  %v639 = and i1 %v637, %v638
  call void @show(i1 %v639)
  %v640 = fcmp ole double %x, %y
  %v641 = fcmp uge double %x, %y
  %v642 = select i1 %v640, i1 true, i1 %v641
  call void @show(i1 %v642)
  %v643 = fcmp ole double %x, %y
  %v644 = fcmp ult double %y, %x
  %v645 = and i1 %v643, %v644
  call void @show(i1 %v645)
  %v646 = fcmp ole double %x, %y
  %v647 = fcmp ult double %x, %y
  %v648 = select i1 %v646, i1 true, i1 %v647
  call void @show(i1 %v648)
  %v649 = fcmp ole double %x, %y
  %v650 = fcmp ule double %y, %x
  %v651 = and i1 %v649, %v650
  call void @show(i1 %v651)
  %v652 = fcmp ole double %x, %y
  %v653 = fcmp ule double %x, %y
  %v654 = select i1 %v652, i1 true, i1 %v653
  call void @show(i1 %v654)
  %v655 = fcmp ole double %x, %y
  %v656 = fcmp une double %y, %x
  %v657 = and i1 %v655, %v656
  call void @show(i1 %v657)
  %v658 = fcmp ole double %x, %y
  %v659 = fcmp une double %x, %y
  %v660 = select i1 %v658, i1 true, i1 %v659
  call void @show(i1 %v660)
  %v661 = fcmp ole double %x, %y
  %v662 = fcmp true double %y, %x
  %v663 = and i1 %v661, %v662
  call void @show(i1 %v663)
  %v664 = fcmp ole double %x, %y
  %v665 = fcmp true double %x, %y
  %v666 = select i1 %v664, i1 true, i1 %v665
  call void @show(i1 %v666)
  %v667 = fcmp one double %x, %x
  call void @show(i1 %v667)
  %v668 = fcmp one double %x, 0x7FF8000000000000
  call void @show(i1 %v668)
  %v669 = fcmp one double 0x7FF8000000000000, %size
  call void @show(i1 %v669)
  %v670 = fcmp one double %x, 0x7FF0000000000000
  call void @show(i1 %v670)
  %v671 = fcmp one double 0x7FF0000000000000, %size
  call void @show(i1 %v671)
  %v672 = fcmp one double %x, 0xFFF0000000000000
  call void @show(i1 %v672)
  %v673 = fcmp one double 0xFFF0000000000000, %size
  call void @show(i1 %v673)
  %v674 = fcmp one double %x, -1.0
  call void @show(i1 %v674)
  %v675 = fcmp one double -1.0, %size
  call void @show(i1 %v675)
  %v676 = fcmp one double %x, -0.0
  call void @show(i1 %v676)
  %v677 = fcmp one double -0.0, %size
  call void @show(i1 %v677)
  %v678 = fcmp one double %x, 0.0
  call void @show(i1 %v678)
  %v679 = fcmp one double 0.0, %size
  call void @show(i1 %v679)
  %v680 = fcmp one double %x, 1.0
  call void @show(i1 %v680)
  %v681 = fcmp one double 1.0, %size
  call void @show(i1 %v681)
  %v682 = fcmp one double %x, %y
  %v683 = fcmp false double %y, %x
  %v684 = and i1 %v682, %v683
  call void @show(i1 %v684)
  %v685 = fcmp one double %x, %y
  %v686 = fcmp false double %x, %y
  %v687 = select i1 %v685, i1 true, i1 %v686
  call void @show(i1 %v687)
  %v688 = fcmp one double %x, %y
  %v689 = fcmp oeq double %y, %x
  %v690 = and i1 %v688, %v689
  call void @show(i1 %v690)
  %v691 = fcmp one double %x, %y
  %v692 = fcmp oeq double %x, %y
  %v693 = select i1 %v691, i1 true, i1 %v692
  call void @show(i1 %v693)
  %v694 = fcmp one double %x, %y
  %v695 = fcmp ogt double %y, %x
  %v696 = and i1 %v694, %v695
  call void @show(i1 %v696)
  %v697 = fcmp one double %x, %y
  %v698 = fcmp ogt double %x, %y
  %v699 = select i1 %v697, i1 true, i1 %v698
  call void @show(i1 %v699)
  %v700 = fcmp one double %x, %y
  %v701 = fcmp oge double %y, %x
  %v702 = and i1 %v700, %v701
  call void @show(i1 %v702)
  %v703 = fcmp one double %x, %y
  %v704 = fcmp oge double %x, %y
  %v705 = select i1 %v703, i1 true, i1 %v704
  call void @show(i1 %v705)
  %v706 = fcmp one double %x, %y
  %v707 = fcmp olt double %y, %x
  %v708 = and i1 %v706, %v707
  call void @show(i1 %v708)
  %v709 = fcmp one double %x, %y
  %v710 = fcmp olt double %x, %y
  %v711 = select i1 %v709, i1 true, i1 %v710
  call void @show(i1 %v711)
  %v712 = fcmp one double %x, %y
  %v713 = fcmp ole double %y, %x
  %v714 = and i1 %v712, %v713
  call void @show(i1 %v714)
  %v715 = fcmp one double %x, %y
  %v716 = fcmp ole double %x, %y
  %v717 = select i1 %v715, i1 true, i1 %v716
  call void @show(i1 %v717)
  %v718 = fcmp one double %x, %y
  %v719 = fcmp one double %y, %x
  %v720 = and i1 %v718, %v719
  call void @show(i1 %v720)
  %v721 = fcmp one double %x, %y
  %v722 = fcmp one double %x, %y
  %v723 = select i1 %v721, i1 true, i1 %v722
  call void @show(i1 %v723)
  %v724 = fcmp one double %x, %y
  %v725 = fcmp ord double %y, %x
  %v726 = and i1 %v724, %v725
  call void @show(i1 %v726)
  %v727 = fcmp one double %x, %y
  %v728 = fcmp ord double %x, %y
  %v729 = select i1 %v727, i1 true, i1 %v728
  call void @show(i1 %v729)
  %v730 = fcmp one double %x, %y
  %v731 = fcmp uno double %y, %x
  %v732 = and i1 %v730, %v731
  call void @show(i1 %v732)
  %v733 = fcmp one double %x, %y
  %v734 = fcmp uno double %x, %y
  %v735 = select i1 %v733, i1 true, i1 %v734
  call void @show(i1 %v735)
  %v736 = fcmp one double %x, %y
  %v737 = fcmp ueq double %y, %x
  %v738 = and i1 %v736, %v737
  call void @show(i1 %v738)
  %v739 = fcmp one double %x, %y
  %v740 = fcmp ueq double %x, %y
  %v741 = select i1 %v739, i1 true, i1 %v740
  call void @show(i1 %v741)
  %v742 = fcmp one double %x, %y
  %v743 = fcmp ugt double %y, %x
  %v744 = and i1 %v742, %v743
  call void @show(i1 %v744)
  %v745 = fcmp one double %x, %y
  %v746 = fcmp ugt double %x, %y
  %v747 = select i1 %v745, i1 true, i1 %v746
  call void @show(i1 %v747)
  %v748 = fcmp one double %x, %y
  %v749 = fcmp uge double %y, %x
  %v750 = and i1 %v748, %v749
  call void @show(i1 %v750)
  %v751 = fcmp one double %x, %y
  %v752 = fcmp uge double %x, %y
  %v753 = select i1 %v751, i1 true, i1 %v752
  call void @show(i1 %v753)
  %v754 = fcmp one double %x, %y
  %v755 = fcmp ult double %y, %x
  %v756 = and i1 %v754, %v755
  call void @show(i1 %v756)
  %v757 = fcmp one double %x, %y
  %v758 = fcmp ult double %x, %y
  %v759 = select i1 %v757, i1 true, i1 %v758
  call void @show(i1 %v759)
  %v760 = fcmp one double %x, %y
  %v761 = fcmp ule double %y, %x
  %v762 = and i1 %v760, %v761
  call void @show(i1 %v762)
  %v763 = fcmp one double %x, %y
  %v764 = fcmp ule double %x, %y
  %v765 = select i1 %v763, i1 true, i1 %v764
  call void @show(i1 %v765)
  %v766 = fcmp one double %x, %y
  %v767 = fcmp une double %y, %x
  %v768 = and i1 %v766, %v767
  call void @show(i1 %v768)
  %v769 = fcmp one double %x, %y
  %v770 = fcmp une double %x, %y
  %v771 = select i1 %v769, i1 true, i1 %v770
  call void @show(i1 %v771)
  %v772 = fcmp one double %x, %y
  %v773 = fcmp true double %y, %x
  %v774 = and i1 %v772, %v773
  call void @show(i1 %v774)
  %v775 = fcmp one double %x, %y
  %v776 = fcmp true double %x, %y
  %v777 = select i1 %v775, i1 true, i1 %v776
  call void @show(i1 %v777)
  %v778 = fcmp ord double %x, %x
  call void @show(i1 %v778)
  %v779 = fcmp ord double %x, 0x7FF8000000000000
  call void @show(i1 %v779)
  %v780 = fcmp ord double 0x7FF8000000000000, %size
  call void @show(i1 %v780)
  %v781 = fcmp ord double %x, 0x7FF0000000000000
  call void @show(i1 %v781)
  %v782 = fcmp ord double 0x7FF0000000000000, %size
  call void @show(i1 %v782)
  %v783 = fcmp ord double %x, 0xFFF0000000000000
  call void @show(i1 %v783)
  %v784 = fcmp ord double 0xFFF0000000000000, %size
  call void @show(i1 %v784)
  %v785 = fcmp ord double %x, -1.0
  call void @show(i1 %v785)
  %v786 = fcmp ord double -1.0, %size
  call void @show(i1 %v786)
  %v787 = fcmp ord double %x, -0.0
  call void @show(i1 %v787)
  %v788 = fcmp ord double -0.0, %size
  call void @show(i1 %v788)
  %v789 = fcmp ord double %x, 0.0
  call void @show(i1 %v789)
  %v790 = fcmp ord double 0.0, %size
  call void @show(i1 %v790)
  %v791 = fcmp ord double %x, 1.0
  call void @show(i1 %v791)
  %v792 = fcmp ord double 1.0, %size
  call void @show(i1 %v792)
  %v793 = fcmp ord double %x, %y
  %v794 = fcmp false double %y, %x
  %v795 = and i1 %v793, %v794
  call void @show(i1 %v795)
  %v796 = fcmp ord double %x, %y
  %v797 = fcmp false double %x, %y
  %v798 = select i1 %v796, i1 true, i1 %v797
  call void @show(i1 %v798)
  %v799 = fcmp ord double %x, %y
  %v800 = fcmp oeq double %y, %x
  %v801 = and i1 %v799, %v800
  call void @show(i1 %v801)
  %v802 = fcmp ord double %x, %y
  %v803 = fcmp oeq double %x, %y
  %v804 = select i1 %v802, i1 true, i1 %v803
  call void @show(i1 %v804)
  %v805 = fcmp ord double %x, %y
  %v806 = fcmp ogt double %y, %x
  %v807 = and i1 %v805, %v806
  call void @show(i1 %v807)
  %v808 = fcmp ord double %x, %y
  %v809 = fcmp ogt double %x, %y
  %v810 = select i1 %v808, i1 true, i1 %v809
  call void @show(i1 %v810)
  %v811 = fcmp ord double %x, %y
  %v812 = fcmp oge double %y, %x
  %v813 = and i1 %v811, %v812
  call void @show(i1 %v813)
  %v814 = fcmp ord double %x, %y
  %v815 = fcmp oge double %x, %y
  %v816 = select i1 %v814, i1 true, i1 %v815
  call void @show(i1 %v816)
  %v817 = fcmp ord double %x, %y
  %v818 = fcmp olt double %y, %x
  %v819 = and i1 %v817, %v818
  call void @show(i1 %v819)
  %v820 = fcmp ord double %x, %y
  %v821 = fcmp olt double %x, %y
  %v822 = select i1 %v820, i1 true, i1 %v821
  call void @show(i1 %v822)
  %v823 = fcmp ord double %x, %y
  %v824 = fcmp ole double %y, %x
  %v825 = and i1 %v823, %v824
  call void @show(i1 %v825)
  %v826 = fcmp ord double %x, %y
  %v827 = fcmp ole double %x, %y
  %v828 = select i1 %v826, i1 true, i1 %v827
  call void @show(i1 %v828)
  %v829 = fcmp ord double %x, %y
  %v830 = fcmp one double %y, %x
  %v831 = and i1 %v829, %v830
  call void @show(i1 %v831)
  %v832 = fcmp ord double %x, %y
  %v833 = fcmp one double %x, %y
  %v834 = select i1 %v832, i1 true, i1 %v833
  call void @show(i1 %v834)
  %v835 = fcmp ord double %x, %y
  %v836 = fcmp ord double %y, %x
  %v837 = and i1 %v835, %v836
  call void @show(i1 %v837)
  %v838 = fcmp ord double %x, %y
  %v839 = fcmp ord double %x, %y
  %v840 = select i1 %v838, i1 true, i1 %v839
  call void @show(i1 %v840)
  %v841 = fcmp ord double %x, %y
  %v842 = fcmp uno double %y, %x
  %v843 = and i1 %v841, %v842
  call void @show(i1 %v843)
  %v844 = fcmp ord double %x, %y
  %v845 = fcmp uno double %x, %y
  %v846 = select i1 %v844, i1 true, i1 %v845
  call void @show(i1 %v846)
  %v847 = fcmp ord double %x, %y
  %v848 = fcmp ueq double %y, %x
  %v849 = and i1 %v847, %v848
  call void @show(i1 %v849)
  %v850 = fcmp ord double %x, %y
  %v851 = fcmp ueq double %x, %y
  %v852 = select i1 %v850, i1 true, i1 %v851
  call void @show(i1 %v852)
  %v853 = fcmp ord double %x, %y
  %v854 = fcmp ugt double %y, %x
  %v855 = and i1 %v853, %v854
  call void @show(i1 %v855)
  %v856 = fcmp ord double %x, %y
  %v857 = fcmp ugt double %x, %y
  %v858 = select i1 %v856, i1 true, i1 %v857
  call void @show(i1 %v858)
  %v859 = fcmp ord double %x, %y
  %v860 = fcmp uge double %y, %x
  %v861 = and i1 %v859, %v860
  call void @show(i1 %v861)
  %v862 = fcmp ord double %x, %y
  %v863 = fcmp uge double %x, %y
  %v864 = select i1 %v862, i1 true, i1 %v863
  call void @show(i1 %v864)
  %v865 = fcmp ord double %x, %y
  %v866 = fcmp ult double %y, %x
  %v867 = and i1 %v865, %v866
  call void @show(i1 %v867)
  %v868 = fcmp ord double %x, %y
  %v869 = fcmp ult double %x, %y
  %v870 = select i1 %v868, i1 true, i1 %v869
  call void @show(i1 %v870)
  %v871 = fcmp ord double %x, %y
  %v872 = fcmp ule double %y, %x
  %v873 = and i1 %v871, %v872
  call void @show(i1 %v873)
  %v874 = fcmp ord double %x, %y
  %v875 = fcmp ule double %x, %y
  %v876 = select i1 %v874, i1 true, i1 %v875
  call void @show(i1 %v876)
  %v877 = fcmp ord double %x, %y
  %v878 = fcmp une double %y, %x
  %v879 = and i1 %v877, %v878
  call void @show(i1 %v879)
  %v880 = fcmp ord double %x, %y
  %v881 = fcmp une double %x, %y
  %v882 = select i1 %v880, i1 true, i1 %v881
  call void @show(i1 %v882)
  %v883 = fcmp ord double %x, %y
  %v884 = fcmp true double %y, %x
  %v885 = and i1 %v883, %v884
  call void @show(i1 %v885)
  %v886 = fcmp ord double %x, %y
  %v887 = fcmp true double %x, %y
  %v888 = select i1 %v886, i1 true, i1 %v887
  call void @show(i1 %v888)
  %v889 = fcmp uno double %x, %x
  call void @show(i1 %v889)
  %v890 = fcmp uno double %x, 0x7FF8000000000000
  call void @show(i1 %v890)
  %v891 = fcmp uno double 0x7FF8000000000000, %size
  call void @show(i1 %v891)
  %v892 = fcmp uno double %x, 0x7FF0000000000000
  call void @show(i1 %v892)
  %v893 = fcmp uno double 0x7FF0000000000000, %size
  call void @show(i1 %v893)
  %v894 = fcmp uno double %x, 0xFFF0000000000000
  call void @show(i1 %v894)
  %v895 = fcmp uno double 0xFFF0000000000000, %size
  call void @show(i1 %v895)
  %v896 = fcmp uno double %x, -1.0
  call void @show(i1 %v896)
  %v897 = fcmp uno double -1.0, %size
  call void @show(i1 %v897)
  %v898 = fcmp uno double %x, -0.0
  call void @show(i1 %v898)
  %v899 = fcmp uno double -0.0, %size
  call void @show(i1 %v899)
  %v900 = fcmp uno double %x, 0.0
  call void @show(i1 %v900)
  %v901 = fcmp uno double 0.0, %size
  call void @show(i1 %v901)
  %v902 = fcmp uno double %x, 1.0
  call void @show(i1 %v902)
  %v903 = fcmp uno double 1.0, %size
  call void @show(i1 %v903)
  %v904 = fcmp uno double %x, %y
  %v905 = fcmp false double %y, %x
  %v906 = and i1 %v904, %v905
  call void @show(i1 %v906)
  %v907 = fcmp uno double %x, %y
  %v908 = fcmp false double %x, %y
  %v909 = select i1 %v907, i1 true, i1 %v908
  call void @show(i1 %v909)
  %v910 = fcmp uno double %x, %y
  %v911 = fcmp oeq double %y, %x
  %v912 = and i1 %v910, %v911
  call void @show(i1 %v912)
  %v913 = fcmp uno double %x, %y
  %v914 = fcmp oeq double %x, %y
  %v915 = select i1 %v913, i1 true, i1 %v914
  call void @show(i1 %v915)
  %v916 = fcmp uno double %x, %y
  %v917 = fcmp ogt double %y, %x
  %v918 = and i1 %v916, %v917
  call void @show(i1 %v918)
  %v919 = fcmp uno double %x, %y
  %v920 = fcmp ogt double %x, %y
  %v921 = select i1 %v919, i1 true, i1 %v920
  call void @show(i1 %v921)
  %v922 = fcmp uno double %x, %y
  %v923 = fcmp oge double %y, %x
  %v924 = and i1 %v922, %v923
  call void @show(i1 %v924)
  %v925 = fcmp uno double %x, %y
  %v926 = fcmp oge double %x, %y
  %v927 = select i1 %v925, i1 true, i1 %v926
  call void @show(i1 %v927)
  %v928 = fcmp uno double %x, %y
  %v929 = fcmp olt double %y, %x
  %v930 = and i1 %v928, %v929
  call void @show(i1 %v930)
  %v931 = fcmp uno double %x, %y
  %v932 = fcmp olt double %x, %y
  %v933 = select i1 %v931, i1 true, i1 %v932
  call void @show(i1 %v933)
  %v934 = fcmp uno double %x, %y
  %v935 = fcmp ole double %y, %x
  %v936 = and i1 %v934, %v935
  call void @show(i1 %v936)
  %v937 = fcmp uno double %x, %y
  %v938 = fcmp ole double %x, %y
  %v939 = select i1 %v937, i1 true, i1 %v938
  call void @show(i1 %v939)
  %v940 = fcmp uno double %x, %y
  %v941 = fcmp one double %y, %x
  %v942 = and i1 %v940, %v941
  call void @show(i1 %v942)
  %v943 = fcmp uno double %x, %y
  %v944 = fcmp one double %x, %y
  %v945 = select i1 %v943, i1 true, i1 %v944
  call void @show(i1 %v945)
  %v946 = fcmp uno double %x, %y
  %v947 = fcmp ord double %y, %x
  %v948 = and i1 %v946, %v947
  call void @show(i1 %v948)
  %v949 = fcmp uno double %x, %y
  %v950 = fcmp ord double %x, %y
  %v951 = select i1 %v949, i1 true, i1 %v950
  call void @show(i1 %v951)
  %v952 = fcmp uno double %x, %y
  %v953 = fcmp uno double %y, %x
  %v954 = and i1 %v952, %v953
  call void @show(i1 %v954)
  %v955 = fcmp uno double %x, %y
  %v956 = fcmp uno double %x, %y
  %v957 = select i1 %v955, i1 true, i1 %v956
  call void @show(i1 %v957)
  %v958 = fcmp uno double %x, %y
  %v959 = fcmp ueq double %y, %x
  %v960 = and i1 %v958, %v959
  call void @show(i1 %v960)
  %v961 = fcmp uno double %x, %y
  %v962 = fcmp ueq double %x, %y
  %v963 = select i1 %v961, i1 true, i1 %v962
  call void @show(i1 %v963)
  %v964 = fcmp uno double %x, %y
  %v965 = fcmp ugt double %y, %x
  %v966 = and i1 %v964, %v965
  call void @show(i1 %v966)
  %v967 = fcmp uno double %x, %y
  %v968 = fcmp ugt double %x, %y
  %v969 = select i1 %v967, i1 true, i1 %v968
  call void @show(i1 %v969)
  %v970 = fcmp uno double %x, %y
  %v971 = fcmp uge double %y, %x
  %v972 = and i1 %v970, %v971
  call void @show(i1 %v972)
  %v973 = fcmp uno double %x, %y
  %v974 = fcmp uge double %x, %y
  %v975 = select i1 %v973, i1 true, i1 %v974
  call void @show(i1 %v975)
  %v976 = fcmp uno double %x, %y
  %v977 = fcmp ult double %y, %x
  %v978 = and i1 %v976, %v977
  call void @show(i1 %v978)
  %v979 = fcmp uno double %x, %y
  %v980 = fcmp ult double %x, %y
  %v981 = select i1 %v979, i1 true, i1 %v980
  call void @show(i1 %v981)
  %v982 = fcmp uno double %x, %y
  %v983 = fcmp ule double %y, %x
  %v984 = and i1 %v982, %v983
  call void @show(i1 %v984)
  %v985 = fcmp uno double %x, %y
  %v986 = fcmp ule double %x, %y
  %v987 = select i1 %v985, i1 true, i1 %v986
  call void @show(i1 %v987)
  %v988 = fcmp uno double %x, %y
  %v989 = fcmp une double %y, %x
  %v990 = and i1 %v988, %v989
  call void @show(i1 %v990)
  %v991 = fcmp uno double %x, %y
  %v992 = fcmp une double %x, %y
  %v993 = select i1 %v991, i1 true, i1 %v992
  call void @show(i1 %v993)
  %v994 = fcmp uno double %x, %y
  %v995 = fcmp true double %y, %x
  %v996 = and i1 %v994, %v995
  call void @show(i1 %v996)
  %v997 = fcmp uno double %x, %y
  %v998 = fcmp true double %x, %y
  %v999 = select i1 %v997, i1 true, i1 %v998
  call void @show(i1 %v999)
  %v1000 = fcmp ueq double %x, %x
  call void @show(i1 %v1000)
  %v1001 = fcmp ueq double %x, 0x7FF8000000000000
  call void @show(i1 %v1001)
  %v1002 = fcmp ueq double 0x7FF8000000000000, %size
  call void @show(i1 %v1002)
  %v1003 = fcmp ueq double %x, 0x7FF0000000000000
  call void @show(i1 %v1003)
  %v1004 = fcmp ueq double 0x7FF0000000000000, %size
  call void @show(i1 %v1004)
  %v1005 = fcmp ueq double %x, 0xFFF0000000000000
  call void @show(i1 %v1005)
  %v1006 = fcmp ueq double 0xFFF0000000000000, %size
  call void @show(i1 %v1006)
  %v1007 = fcmp ueq double %x, -1.0
  call void @show(i1 %v1007)
  %v1008 = fcmp ueq double -1.0, %size
  call void @show(i1 %v1008)
  %v1009 = fcmp ueq double %x, -0.0
  call void @show(i1 %v1009)
  %v1010 = fcmp ueq double -0.0, %size
  call void @show(i1 %v1010)
  %v1011 = fcmp ueq double %x, 0.0
  call void @show(i1 %v1011)
  %v1012 = fcmp ueq double 0.0, %size
  call void @show(i1 %v1012)
  %v1013 = fcmp ueq double %x, 1.0
  call void @show(i1 %v1013)
  %v1014 = fcmp ueq double 1.0, %size
  call void @show(i1 %v1014)
  %v1015 = fcmp ueq double %x, %y
  %v1016 = fcmp false double %y, %x
  %v1017 = and i1 %v1015, %v1016
  call void @show(i1 %v1017)
  %v1018 = fcmp ueq double %x, %y
  %v1019 = fcmp false double %x, %y
  %v1020 = select i1 %v1018, i1 true, i1 %v1019
  call void @show(i1 %v1020)
  %v1021 = fcmp ueq double %x, %y
  %v1022 = fcmp oeq double %y, %x
  %v1023 = and i1 %v1021, %v1022
  call void @show(i1 %v1023)
  %v1024 = fcmp ueq double %x, %y
  %v1025 = fcmp oeq double %x, %y
  %v1026 = select i1 %v1024, i1 true, i1 %v1025
  call void @show(i1 %v1026)
  %v1027 = fcmp ueq double %x, %y
  %v1028 = fcmp ogt double %y, %x
  %v1029 = and i1 %v1027, %v1028
  call void @show(i1 %v1029)
  %v1030 = fcmp ueq double %x, %y
  %v1031 = fcmp ogt double %x, %y
  %v1032 = select i1 %v1030, i1 true, i1 %v1031
  call void @show(i1 %v1032)
  %v1033 = fcmp ueq double %x, %y
  %v1034 = fcmp oge double %y, %x
  %v1035 = and i1 %v1033, %v1034
  call void @show(i1 %v1035)
  %v1036 = fcmp ueq double %x, %y
  %v1037 = fcmp oge double %x, %y
  %v1038 = select i1 %v1036, i1 true, i1 %v1037
  call void @show(i1 %v1038)
  %v1039 = fcmp ueq double %x, %y
  %v1040 = fcmp olt double %y, %x
  %v1041 = and i1 %v1039, %v1040
  call void @show(i1 %v1041)
  %v1042 = fcmp ueq double %x, %y
  %v1043 = fcmp olt double %x, %y
  %v1044 = select i1 %v1042, i1 true, i1 %v1043
  call void @show(i1 %v1044)
  %v1045 = fcmp ueq double %x, %y
  %v1046 = fcmp ole double %y, %x
  %v1047 = and i1 %v1045, %v1046
  call void @show(i1 %v1047)
  %v1048 = fcmp ueq double %x, %y
  %v1049 = fcmp ole double %x, %y
  %v1050 = select i1 %v1048, i1 true, i1 %v1049
  call void @show(i1 %v1050)
  %v1051 = fcmp ueq double %x, %y
  %v1052 = fcmp one double %y, %x
  %v1053 = and i1 %v1051, %v1052
  call void @show(i1 %v1053)
  %v1054 = fcmp ueq double %x, %y
  %v1055 = fcmp one double %x, %y
  %v1056 = select i1 %v1054, i1 true, i1 %v1055
  call void @show(i1 %v1056)
  %v1057 = fcmp ueq double %x, %y
  %v1058 = fcmp ord double %y, %x
  %v1059 = and i1 %v1057, %v1058
  call void @show(i1 %v1059)
  %v1060 = fcmp ueq double %x, %y
  %v1061 = fcmp ord double %x, %y
  %v1062 = select i1 %v1060, i1 true, i1 %v1061
  call void @show(i1 %v1062)
  %v1063 = fcmp ueq double %x, %y
  %v1064 = fcmp uno double %y, %x
  %v1065 = and i1 %v1063, %v1064
  call void @show(i1 %v1065)
  %v1066 = fcmp ueq double %x, %y
  %v1067 = fcmp uno double %x, %y
  %v1068 = select i1 %v1066, i1 true, i1 %v1067
  call void @show(i1 %v1068)
  %v1069 = fcmp ueq double %x, %y
  %v1070 = fcmp ueq double %y, %x
  %v1071 = and i1 %v1069, %v1070
  call void @show(i1 %v1071)
  %v1072 = fcmp ueq double %x, %y
  %v1073 = fcmp ueq double %x, %y
  %v1074 = select i1 %v1072, i1 true, i1 %v1073
  call void @show(i1 %v1074)
  %v1075 = fcmp ueq double %x, %y
  %v1076 = fcmp ugt double %y, %x
  %v1077 = and i1 %v1075, %v1076
  call void @show(i1 %v1077)
  %v1078 = fcmp ueq double %x, %y
  %v1079 = fcmp ugt double %x, %y
  %v1080 = select i1 %v1078, i1 true, i1 %v1079
  call void @show(i1 %v1080)
  %v1081 = fcmp ueq double %x, %y
  %v1082 = fcmp uge double %y, %x
  %v1083 = and i1 %v1081, %v1082
  call void @show(i1 %v1083)
  %v1084 = fcmp ueq double %x, %y
  %v1085 = fcmp uge double %x, %y
  %v1086 = select i1 %v1084, i1 true, i1 %v1085
  call void @show(i1 %v1086)
  %v1087 = fcmp ueq double %x, %y
  %v1088 = fcmp ult double %y, %x
  %v1089 = and i1 %v1087, %v1088
  call void @show(i1 %v1089)
  %v1090 = fcmp ueq double %x, %y
  %v1091 = fcmp ult double %x, %y
  %v1092 = select i1 %v1090, i1 true, i1 %v1091
  call void @show(i1 %v1092)
  %v1093 = fcmp ueq double %x, %y
  %v1094 = fcmp ule double %y, %x
  %v1095 = and i1 %v1093, %v1094
  call void @show(i1 %v1095)
  %v1096 = fcmp ueq double %x, %y
  %v1097 = fcmp ule double %x, %y
  %v1098 = select i1 %v1096, i1 true, i1 %v1097
  call void @show(i1 %v1098)
  %v1099 = fcmp ueq double %x, %y
  %v1100 = fcmp une double %y, %x
  %v1101 = and i1 %v1099, %v1100
  call void @show(i1 %v1101)
  %v1102 = fcmp ueq double %x, %y
  %v1103 = fcmp une double %x, %y
  %v1104 = select i1 %v1102, i1 true, i1 %v1103
  call void @show(i1 %v1104)
  %v1105 = fcmp ueq double %x, %y
  %v1106 = fcmp true double %y, %x
  %v1107 = and i1 %v1105, %v1106
  call void @show(i1 %v1107)
  %v1108 = fcmp ueq double %x, %y
  %v1109 = fcmp true double %x, %y
  %v1110 = select i1 %v1108, i1 true, i1 %v1109
  call void @show(i1 %v1110)
  %v1111 = fcmp ugt double %x, %x
  call void @show(i1 %v1111)
  %v1112 = fcmp ugt double %x, 0x7FF8000000000000
  call void @show(i1 %v1112)
  %v1113 = fcmp ugt double 0x7FF8000000000000, %size
  call void @show(i1 %v1113)
  %v1114 = fcmp ugt double %x, 0x7FF0000000000000
  call void @show(i1 %v1114)
  %v1115 = fcmp ugt double 0x7FF0000000000000, %size
  call void @show(i1 %v1115)
  %v1116 = fcmp ugt double %x, 0xFFF0000000000000
  call void @show(i1 %v1116)
  %v1117 = fcmp ugt double 0xFFF0000000000000, %size
  call void @show(i1 %v1117)
  %v1118 = fcmp ugt double %x, -1.0
  call void @show(i1 %v1118)
  %v1119 = fcmp ugt double -1.0, %size
  call void @show(i1 %v1119)
  %v1120 = fcmp ugt double %x, -0.0
  call void @show(i1 %v1120)
  %v1121 = fcmp ugt double -0.0, %size
  call void @show(i1 %v1121)
  %v1122 = fcmp ugt double %x, 0.0
  call void @show(i1 %v1122)
  %v1123 = fcmp ugt double 0.0, %size
  call void @show(i1 %v1123)
  %v1124 = fcmp ugt double %x, 1.0
  call void @show(i1 %v1124)
  %v1125 = fcmp ugt double 1.0, %size
  call void @show(i1 %v1125)
  %v1126 = fcmp ugt double %x, %y
  %v1127 = fcmp false double %y, %x
  %v1128 = and i1 %v1126, %v1127
  call void @show(i1 %v1128)
  %v1129 = fcmp ugt double %x, %y
  %v1130 = fcmp false double %x, %y
  %v1131 = select i1 %v1129, i1 true, i1 %v1130
  call void @show(i1 %v1131)
  %v1132 = fcmp ugt double %x, %y
  %v1133 = fcmp oeq double %y, %x
  %v1134 = and i1 %v1132, %v1133
  call void @show(i1 %v1134)
  %v1135 = fcmp ugt double %x, %y
  %v1136 = fcmp oeq double %x, %y
  %v1137 = select i1 %v1135, i1 true, i1 %v1136
  call void @show(i1 %v1137)
  %v1138 = fcmp ugt double %x, %y
  %v1139 = fcmp ogt double %y, %x
  %v1140 = and i1 %v1138, %v1139
  call void @show(i1 %v1140)
  %v1141 = fcmp ugt double %x, %y
  %v1142 = fcmp ogt double %x, %y
  %v1143 = select i1 %v1141, i1 true, i1 %v1142
  call void @show(i1 %v1143)
  %v1144 = fcmp ugt double %x, %y
  %v1145 = fcmp oge double %y, %x
  %v1146 = and i1 %v1144, %v1145
  call void @show(i1 %v1146)
  %v1147 = fcmp ugt double %x, %y
  %v1148 = fcmp oge double %x, %y
  %v1149 = select i1 %v1147, i1 true, i1 %v1148
  call void @show(i1 %v1149)
  %v1150 = fcmp ugt double %x, %y
  %v1151 = fcmp olt double %y, %x
  %v1152 = and i1 %v1150, %v1151
  call void @show(i1 %v1152)
  %v1153 = fcmp ugt double %x, %y
  %v1154 = fcmp olt double %x, %y
  %v1155 = select i1 %v1153, i1 true, i1 %v1154
  call void @show(i1 %v1155)
  %v1156 = fcmp ugt double %x, %y
  %v1157 = fcmp ole double %y, %x
  %v1158 = and i1 %v1156, %v1157
  call void @show(i1 %v1158)
  %v1159 = fcmp ugt double %x, %y
  %v1160 = fcmp ole double %x, %y
  %v1161 = select i1 %v1159, i1 true, i1 %v1160
  call void @show(i1 %v1161)
  %v1162 = fcmp ugt double %x, %y
  %v1163 = fcmp one double %y, %x
  %v1164 = and i1 %v1162, %v1163
  call void @show(i1 %v1164)
  %v1165 = fcmp ugt double %x, %y
  %v1166 = fcmp one double %x, %y
  %v1167 = select i1 %v1165, i1 true, i1 %v1166
  call void @show(i1 %v1167)
  %v1168 = fcmp ugt double %x, %y
  %v1169 = fcmp ord double %y, %x
  %v1170 = and i1 %v1168, %v1169
  call void @show(i1 %v1170)
  %v1171 = fcmp ugt double %x, %y
  %v1172 = fcmp ord double %x, %y
  %v1173 = select i1 %v1171, i1 true, i1 %v1172
  call void @show(i1 %v1173)
  %v1174 = fcmp ugt double %x, %y
  %v1175 = fcmp uno double %y, %x
  %v1176 = and i1 %v1174, %v1175
  call void @show(i1 %v1176)
  %v1177 = fcmp ugt double %x, %y
  %v1178 = fcmp uno double %x, %y
  %v1179 = select i1 %v1177, i1 true, i1 %v1178
  call void @show(i1 %v1179)
  %v1180 = fcmp ugt double %x, %y
  %v1181 = fcmp ueq double %y, %x
  %v1182 = and i1 %v1180, %v1181
  call void @show(i1 %v1182)
  %v1183 = fcmp ugt double %x, %y
  %v1184 = fcmp ueq double %x, %y
  %v1185 = select i1 %v1183, i1 true, i1 %v1184
  call void @show(i1 %v1185)
  %v1186 = fcmp ugt double %x, %y
  %v1187 = fcmp ugt double %y, %x
  %v1188 = and i1 %v1186, %v1187
  call void @show(i1 %v1188)
  %v1189 = fcmp ugt double %x, %y
  %v1190 = fcmp ugt double %x, %y
  %v1191 = select i1 %v1189, i1 true, i1 %v1190
  call void @show(i1 %v1191)
  %v1192 = fcmp ugt double %x, %y
  %v1193 = fcmp uge double %y, %x
  %v1194 = and i1 %v1192, %v1193
  call void @show(i1 %v1194)
  %v1195 = fcmp ugt double %x, %y
  %v1196 = fcmp uge double %x, %y
  %v1197 = select i1 %v1195, i1 true, i1 %v1196
  call void @show(i1 %v1197)
  %v1198 = fcmp ugt double %x, %y
  %v1199 = fcmp ult double %y, %x
  %v1200 = and i1 %v1198, %v1199
  call void @show(i1 %v1200)
  %v1201 = fcmp ugt double %x, %y
  %v1202 = fcmp ult double %x, %y
  %v1203 = select i1 %v1201, i1 true, i1 %v1202
  call void @show(i1 %v1203)
  %v1204 = fcmp ugt double %x, %y
  %v1205 = fcmp ule double %y, %x
  %v1206 = and i1 %v1204, %v1205
  call void @show(i1 %v1206)
  %v1207 = fcmp ugt double %x, %y
  %v1208 = fcmp ule double %x, %y
  %v1209 = select i1 %v1207, i1 true, i1 %v1208
  call void @show(i1 %v1209)
  %v1210 = fcmp ugt double %x, %y
  %v1211 = fcmp une double %y, %x
  %v1212 = and i1 %v1210, %v1211
  call void @show(i1 %v1212)
  %v1213 = fcmp ugt double %x, %y
  %v1214 = fcmp une double %x, %y
  %v1215 = select i1 %v1213, i1 true, i1 %v1214
  call void @show(i1 %v1215)
  %v1216 = fcmp ugt double %x, %y
  %v1217 = fcmp true double %y, %x
  %v1218 = and i1 %v1216, %v1217
  call void @show(i1 %v1218)
  %v1219 = fcmp ugt double %x, %y
  %v1220 = fcmp true double %x, %y
  %v1221 = select i1 %v1219, i1 true, i1 %v1220
  call void @show(i1 %v1221)
  %v1222 = fcmp uge double %x, %x
  call void @show(i1 %v1222)
  %v1223 = fcmp uge double %x, 0x7FF8000000000000
  call void @show(i1 %v1223)
  %v1224 = fcmp uge double 0x7FF8000000000000, %size
  call void @show(i1 %v1224)
  %v1225 = fcmp uge double %x, 0x7FF0000000000000
  call void @show(i1 %v1225)
  %v1226 = fcmp uge double 0x7FF0000000000000, %size
  call void @show(i1 %v1226)
  %v1227 = fcmp uge double %x, 0xFFF0000000000000
  call void @show(i1 %v1227)
  %v1228 = fcmp uge double 0xFFF0000000000000, %size
  call void @show(i1 %v1228)
  %v1229 = fcmp uge double %x, -1.0
  call void @show(i1 %v1229)
  %v1230 = fcmp uge double -1.0, %size
  call void @show(i1 %v1230)
  %v1231 = fcmp uge double %x, -0.0
  call void @show(i1 %v1231)
  %v1232 = fcmp uge double -0.0, %size
  call void @show(i1 %v1232)
  %v1233 = fcmp uge double %x, 0.0
  call void @show(i1 %v1233)
  %v1234 = fcmp uge double 0.0, %size
  call void @show(i1 %v1234)
  %v1235 = fcmp uge double %x, 1.0
  call void @show(i1 %v1235)
  %v1236 = fcmp uge double 1.0, %size
  call void @show(i1 %v1236)
  %v1237 = fcmp uge double %x, %y
  %v1238 = fcmp false double %y, %x
  %v1239 = and i1 %v1237, %v1238
  call void @show(i1 %v1239)
  %v1240 = fcmp uge double %x, %y
  %v1241 = fcmp false double %x, %y
  %v1242 = select i1 %v1240, i1 true, i1 %v1241
  call void @show(i1 %v1242)
  %v1243 = fcmp uge double %x, %y
  %v1244 = fcmp oeq double %y, %x
  %v1245 = and i1 %v1243, %v1244
  call void @show(i1 %v1245)
  %v1246 = fcmp uge double %x, %y
  %v1247 = fcmp oeq double %x, %y
  %v1248 = select i1 %v1246, i1 true, i1 %v1247
  call void @show(i1 %v1248)
  %v1249 = fcmp uge double %x, %y
  %v1250 = fcmp ogt double %y, %x
  %v1251 = and i1 %v1249, %v1250
  call void @show(i1 %v1251)
  %v1252 = fcmp uge double %x, %y
  %v1253 = fcmp ogt double %x, %y
  %v1254 = select i1 %v1252, i1 true, i1 %v1253
  call void @show(i1 %v1254)
  %v1255 = fcmp uge double %x, %y
  %v1256 = fcmp oge double %y, %x
  %v1257 = and i1 %v1255, %v1256
  call void @show(i1 %v1257)
  %v1258 = fcmp uge double %x, %y
  %v1259 = fcmp oge double %x, %y
  %v1260 = select i1 %v1258, i1 true, i1 %v1259
  call void @show(i1 %v1260)
  %v1261 = fcmp uge double %x, %y
  %v1262 = fcmp olt double %y, %x
  %v1263 = and i1 %v1261, %v1262
  call void @show(i1 %v1263)
  %v1264 = fcmp uge double %x, %y
  %v1265 = fcmp olt double %x, %y
  %v1266 = select i1 %v1264, i1 true, i1 %v1265
  call void @show(i1 %v1266)
  %v1267 = fcmp uge double %x, %y
  %v1268 = fcmp ole double %y, %x
  %v1269 = and i1 %v1267, %v1268
  call void @show(i1 %v1269)
  %v1270 = fcmp uge double %x, %y
  %v1271 = fcmp ole double %x, %y
  %v1272 = select i1 %v1270, i1 true, i1 %v1271
  call void @show(i1 %v1272)
  %v1273 = fcmp uge double %x, %y
  %v1274 = fcmp one double %y, %x
  %v1275 = and i1 %v1273, %v1274
  call void @show(i1 %v1275)
  %v1276 = fcmp uge double %x, %y
  %v1277 = fcmp one double %x, %y
  %v1278 = select i1 %v1276, i1 true, i1 %v1277
  call void @show(i1 %v1278)
  %v1279 = fcmp uge double %x, %y
  %v1280 = fcmp ord double %y, %x
  %v1281 = and i1 %v1279, %v1280
  call void @show(i1 %v1281)
  %v1282 = fcmp uge double %x, %y
  %v1283 = fcmp ord double %x, %y
  %v1284 = select i1 %v1282, i1 true, i1 %v1283
  call void @show(i1 %v1284)
  %v1285 = fcmp uge double %x, %y
  %v1286 = fcmp uno double %y, %x
  %v1287 = and i1 %v1285, %v1286
  call void @show(i1 %v1287)
  %v1288 = fcmp uge double %x, %y
  %v1289 = fcmp uno double %x, %y
  %v1290 = select i1 %v1288, i1 true, i1 %v1289
  call void @show(i1 %v1290)
  %v1291 = fcmp uge double %x, %y
  %v1292 = fcmp ueq double %y, %x
  %v1293 = and i1 %v1291, %v1292
  call void @show(i1 %v1293)
  %v1294 = fcmp uge double %x, %y
  %v1295 = fcmp ueq double %x, %y
  %v1296 = select i1 %v1294, i1 true, i1 %v1295
  call void @show(i1 %v1296)
  %v1297 = fcmp uge double %x, %y
  %v1298 = fcmp ugt double %y, %x
  %v1299 = and i1 %v1297, %v1298
  call void @show(i1 %v1299)
  %v1300 = fcmp uge double %x, %y
  %v1301 = fcmp ugt double %x, %y
  %v1302 = select i1 %v1300, i1 true, i1 %v1301
  call void @show(i1 %v1302)
  %v1303 = fcmp uge double %x, %y
  %v1304 = fcmp uge double %y, %x
  %v1305 = and i1 %v1303, %v1304
  call void @show(i1 %v1305)
  %v1306 = fcmp uge double %x, %y
  %v1307 = fcmp uge double %x, %y
  %v1308 = select i1 %v1306, i1 true, i1 %v1307
  call void @show(i1 %v1308)
  %v1309 = fcmp uge double %x, %y
  %v1310 = fcmp ult double %y, %x
  %v1311 = and i1 %v1309, %v1310
  call void @show(i1 %v1311)
  %v1312 = fcmp uge double %x, %y
  %v1313 = fcmp ult double %x, %y
  %v1314 = select i1 %v1312, i1 true, i1 %v1313
  call void @show(i1 %v1314)
  %v1315 = fcmp uge double %x, %y
  %v1316 = fcmp ule double %y, %x
  %v1317 = and i1 %v1315, %v1316
  call void @show(i1 %v1317)
  %v1318 = fcmp uge double %x, %y
  %v1319 = fcmp ule double %x, %y
  %v1320 = select i1 %v1318, i1 true, i1 %v1319
  call void @show(i1 %v1320)
  %v1321 = fcmp uge double %x, %y
  %v1322 = fcmp une double %y, %x
  %v1323 = and i1 %v1321, %v1322
  call void @show(i1 %v1323)
  %v1324 = fcmp uge double %x, %y
  %v1325 = fcmp une double %x, %y
  %v1326 = select i1 %v1324, i1 true, i1 %v1325
  call void @show(i1 %v1326)
  %v1327 = fcmp uge double %x, %y
  %v1328 = fcmp true double %y, %x
  %v1329 = and i1 %v1327, %v1328
  call void @show(i1 %v1329)
  %v1330 = fcmp uge double %x, %y
  %v1331 = fcmp true double %x, %y
  %v1332 = select i1 %v1330, i1 true, i1 %v1331
  call void @show(i1 %v1332)
  %v1333 = fcmp ult double %x, %x
  call void @show(i1 %v1333)
  %v1334 = fcmp ult double %x, 0x7FF8000000000000
  call void @show(i1 %v1334)
  %v1335 = fcmp ult double 0x7FF8000000000000, %size
  call void @show(i1 %v1335)
  %v1336 = fcmp ult double %x, 0x7FF0000000000000
  call void @show(i1 %v1336)
  %v1337 = fcmp ult double 0x7FF0000000000000, %size
  call void @show(i1 %v1337)
  %v1338 = fcmp ult double %x, 0xFFF0000000000000
  call void @show(i1 %v1338)
  %v1339 = fcmp ult double 0xFFF0000000000000, %size
  call void @show(i1 %v1339)
  %v1340 = fcmp ult double %x, -1.0
  call void @show(i1 %v1340)
  %v1341 = fcmp ult double -1.0, %size
  call void @show(i1 %v1341)
  %v1342 = fcmp ult double %x, -0.0
  call void @show(i1 %v1342)
  %v1343 = fcmp ult double -0.0, %size
  call void @show(i1 %v1343)
  %v1344 = fcmp ult double %x, 0.0
  call void @show(i1 %v1344)
  %v1345 = fcmp ult double 0.0, %size
  call void @show(i1 %v1345)
  %v1346 = fcmp ult double %x, 1.0
  call void @show(i1 %v1346)
  %v1347 = fcmp ult double 1.0, %size
  call void @show(i1 %v1347)
  %v1348 = fcmp ult double %x, %y
  %v1349 = fcmp false double %y, %x
  %v1350 = and i1 %v1348, %v1349
  call void @show(i1 %v1350)
  %v1351 = fcmp ult double %x, %y
  %v1352 = fcmp false double %x, %y
  %v1353 = select i1 %v1351, i1 true, i1 %v1352
  call void @show(i1 %v1353)
  %v1354 = fcmp ult double %x, %y
  %v1355 = fcmp oeq double %y, %x
  %v1356 = and i1 %v1354, %v1355
  call void @show(i1 %v1356)
  %v1357 = fcmp ult double %x, %y
  %v1358 = fcmp oeq double %x, %y
  %v1359 = select i1 %v1357, i1 true, i1 %v1358
  call void @show(i1 %v1359)
  %v1360 = fcmp ult double %x, %y
  %v1361 = fcmp ogt double %y, %x
  %v1362 = and i1 %v1360, %v1361
  call void @show(i1 %v1362)
  %v1363 = fcmp ult double %x, %y
  %v1364 = fcmp ogt double %x, %y
  %v1365 = select i1 %v1363, i1 true, i1 %v1364
  call void @show(i1 %v1365)
  %v1366 = fcmp ult double %x, %y
  %v1367 = fcmp oge double %y, %x
  %v1368 = and i1 %v1366, %v1367
  call void @show(i1 %v1368)
  %v1369 = fcmp ult double %x, %y
  %v1370 = fcmp oge double %x, %y
  %v1371 = select i1 %v1369, i1 true, i1 %v1370
  call void @show(i1 %v1371)
  %v1372 = fcmp ult double %x, %y
  %v1373 = fcmp olt double %y, %x
  %v1374 = and i1 %v1372, %v1373
  call void @show(i1 %v1374)
  %v1375 = fcmp ult double %x, %y
  %v1376 = fcmp olt double %x, %y
  %v1377 = select i1 %v1375, i1 true, i1 %v1376
  call void @show(i1 %v1377)
  %v1378 = fcmp ult double %x, %y
  %v1379 = fcmp ole double %y, %x
  %v1380 = and i1 %v1378, %v1379
  call void @show(i1 %v1380)
  %v1381 = fcmp ult double %x, %y
  %v1382 = fcmp ole double %x, %y
  %v1383 = select i1 %v1381, i1 true, i1 %v1382
  call void @show(i1 %v1383)
  %v1384 = fcmp ult double %x, %y
  %v1385 = fcmp one double %y, %x
  %v1386 = and i1 %v1384, %v1385
  call void @show(i1 %v1386)
  %v1387 = fcmp ult double %x, %y
  %v1388 = fcmp one double %x, %y
  %v1389 = select i1 %v1387, i1 true, i1 %v1388
  call void @show(i1 %v1389)
  %v1390 = fcmp ult double %x, %y
  %v1391 = fcmp ord double %y, %x
  %v1392 = and i1 %v1390, %v1391
  call void @show(i1 %v1392)
  %v1393 = fcmp ult double %x, %y
  %v1394 = fcmp ord double %x, %y
  %v1395 = select i1 %v1393, i1 true, i1 %v1394
  call void @show(i1 %v1395)
  %v1396 = fcmp ult double %x, %y
  %v1397 = fcmp uno double %y, %x
  %v1398 = and i1 %v1396, %v1397
  call void @show(i1 %v1398)
  %v1399 = fcmp ult double %x, %y
  %v1400 = fcmp uno double %x, %y
  %v1401 = select i1 %v1399, i1 true, i1 %v1400
  call void @show(i1 %v1401)
  %v1402 = fcmp ult double %x, %y
  %v1403 = fcmp ueq double %y, %x
  %v1404 = and i1 %v1402, %v1403
  call void @show(i1 %v1404)
  %v1405 = fcmp ult double %x, %y
  %v1406 = fcmp ueq double %x, %y
  %v1407 = select i1 %v1405, i1 true, i1 %v1406
  call void @show(i1 %v1407)
  %v1408 = fcmp ult double %x, %y
  %v1409 = fcmp ugt double %y, %x
  %v1410 = and i1 %v1408, %v1409
  call void @show(i1 %v1410)
  %v1411 = fcmp ult double %x, %y
  %v1412 = fcmp ugt double %x, %y
  %v1413 = select i1 %v1411, i1 true, i1 %v1412
  call void @show(i1 %v1413)
  %v1414 = fcmp ult double %x, %y
  %v1415 = fcmp uge double %y, %x
  %v1416 = and i1 %v1414, %v1415
  call void @show(i1 %v1416)
  %v1417 = fcmp ult double %x, %y
  %v1418 = fcmp uge double %x, %y
  %v1419 = select i1 %v1417, i1 true, i1 %v1418
  call void @show(i1 %v1419)
  %v1420 = fcmp ult double %x, %y
  %v1421 = fcmp ult double %y, %x
  %v1422 = and i1 %v1420, %v1421
  call void @show(i1 %v1422)
  %v1423 = fcmp ult double %x, %y
  %v1424 = fcmp ult double %x, %y
  %v1425 = select i1 %v1423, i1 true, i1 %v1424
  call void @show(i1 %v1425)
  %v1426 = fcmp ult double %x, %y
  %v1427 = fcmp ule double %y, %x
  %v1428 = and i1 %v1426, %v1427
  call void @show(i1 %v1428)
  %v1429 = fcmp ult double %x, %y
  %v1430 = fcmp ule double %x, %y
  %v1431 = select i1 %v1429, i1 true, i1 %v1430
  call void @show(i1 %v1431)
  %v1432 = fcmp ult double %x, %y
  %v1433 = fcmp une double %y, %x
  %v1434 = and i1 %v1432, %v1433
  call void @show(i1 %v1434)
  %v1435 = fcmp ult double %x, %y
  %v1436 = fcmp une double %x, %y
  %v1437 = select i1 %v1435, i1 true, i1 %v1436
  call void @show(i1 %v1437)
  %v1438 = fcmp ult double %x, %y
  %v1439 = fcmp true double %y, %x
  %v1440 = and i1 %v1438, %v1439
  call void @show(i1 %v1440)
  %v1441 = fcmp ult double %x, %y
  %v1442 = fcmp true double %x, %y
  %v1443 = select i1 %v1441, i1 true, i1 %v1442
  call void @show(i1 %v1443)
  %v1444 = fcmp ule double %x, %x
  call void @show(i1 %v1444)
  %v1445 = fcmp ule double %x, 0x7FF8000000000000
  call void @show(i1 %v1445)
  %v1446 = fcmp ule double 0x7FF8000000000000, %size
  call void @show(i1 %v1446)
  %v1447 = fcmp ule double %x, 0x7FF0000000000000
  call void @show(i1 %v1447)
  %v1448 = fcmp ule double 0x7FF0000000000000, %size
  call void @show(i1 %v1448)
  %v1449 = fcmp ule double %x, 0xFFF0000000000000
  call void @show(i1 %v1449)
  %v1450 = fcmp ule double 0xFFF0000000000000, %size
  call void @show(i1 %v1450)
  %v1451 = fcmp ule double %x, -1.0
  call void @show(i1 %v1451)
  %v1452 = fcmp ule double -1.0, %size
  call void @show(i1 %v1452)
  %v1453 = fcmp ule double %x, -0.0
  call void @show(i1 %v1453)
  %v1454 = fcmp ule double -0.0, %size
  call void @show(i1 %v1454)
  %v1455 = fcmp ule double %x, 0.0
  call void @show(i1 %v1455)
  %v1456 = fcmp ule double 0.0, %size
  call void @show(i1 %v1456)
  %v1457 = fcmp ule double %x, 1.0
  call void @show(i1 %v1457)
  %v1458 = fcmp ule double 1.0, %size
  call void @show(i1 %v1458)
  %v1459 = fcmp ule double %x, %y
  %v1460 = fcmp false double %y, %x
  %v1461 = and i1 %v1459, %v1460
  call void @show(i1 %v1461)
  %v1462 = fcmp ule double %x, %y
  %v1463 = fcmp false double %x, %y
  %v1464 = select i1 %v1462, i1 true, i1 %v1463
  call void @show(i1 %v1464)
  %v1465 = fcmp ule double %x, %y
  %v1466 = fcmp oeq double %y, %x
  %v1467 = and i1 %v1465, %v1466
  call void @show(i1 %v1467)
  %v1468 = fcmp ule double %x, %y
  %v1469 = fcmp oeq double %x, %y
  %v1470 = select i1 %v1468, i1 true, i1 %v1469
  call void @show(i1 %v1470)
  %v1471 = fcmp ule double %x, %y
  %v1472 = fcmp ogt double %y, %x
  %v1473 = and i1 %v1471, %v1472
  call void @show(i1 %v1473)
  %v1474 = fcmp ule double %x, %y
  %v1475 = fcmp ogt double %x, %y
  %v1476 = select i1 %v1474, i1 true, i1 %v1475
  call void @show(i1 %v1476)
  %v1477 = fcmp ule double %x, %y
  %v1478 = fcmp oge double %y, %x
  %v1479 = and i1 %v1477, %v1478
  call void @show(i1 %v1479)
  %v1480 = fcmp ule double %x, %y
  %v1481 = fcmp oge double %x, %y
  %v1482 = select i1 %v1480, i1 true, i1 %v1481
  call void @show(i1 %v1482)
  %v1483 = fcmp ule double %x, %y
  %v1484 = fcmp olt double %y, %x
  %v1485 = and i1 %v1483, %v1484
  call void @show(i1 %v1485)
  %v1486 = fcmp ule double %x, %y
  %v1487 = fcmp olt double %x, %y
  %v1488 = select i1 %v1486, i1 true, i1 %v1487
  call void @show(i1 %v1488)
  %v1489 = fcmp ule double %x, %y
  %v1490 = fcmp ole double %y, %x
  %v1491 = and i1 %v1489, %v1490
  call void @show(i1 %v1491)
  %v1492 = fcmp ule double %x, %y
  %v1493 = fcmp ole double %x, %y
  %v1494 = select i1 %v1492, i1 true, i1 %v1493
  call void @show(i1 %v1494)
  %v1495 = fcmp ule double %x, %y
  %v1496 = fcmp one double %y, %x
  %v1497 = and i1 %v1495, %v1496
  call void @show(i1 %v1497)
  %v1498 = fcmp ule double %x, %y
  %v1499 = fcmp one double %x, %y
  %v1500 = select i1 %v1498, i1 true, i1 %v1499
  call void @show(i1 %v1500)
  %v1501 = fcmp ule double %x, %y
  %v1502 = fcmp ord double %y, %x
  %v1503 = and i1 %v1501, %v1502
  call void @show(i1 %v1503)
  %v1504 = fcmp ule double %x, %y
  %v1505 = fcmp ord double %x, %y
  %v1506 = select i1 %v1504, i1 true, i1 %v1505
  call void @show(i1 %v1506)
  %v1507 = fcmp ule double %x, %y
  %v1508 = fcmp uno double %y, %x
  %v1509 = and i1 %v1507, %v1508
  call void @show(i1 %v1509)
  %v1510 = fcmp ule double %x, %y
  %v1511 = fcmp uno double %x, %y
  %v1512 = select i1 %v1510, i1 true, i1 %v1511
  call void @show(i1 %v1512)
  %v1513 = fcmp ule double %x, %y
  %v1514 = fcmp ueq double %y, %x
  %v1515 = and i1 %v1513, %v1514
  call void @show(i1 %v1515)
  %v1516 = fcmp ule double %x, %y
  %v1517 = fcmp ueq double %x, %y
  %v1518 = select i1 %v1516, i1 true, i1 %v1517
  call void @show(i1 %v1518)
  %v1519 = fcmp ule double %x, %y
  %v1520 = fcmp ugt double %y, %x
  %v1521 = and i1 %v1519, %v1520
  call void @show(i1 %v1521)
  %v1522 = fcmp ule double %x, %y
  %v1523 = fcmp ugt double %x, %y
  %v1524 = select i1 %v1522, i1 true, i1 %v1523
  call void @show(i1 %v1524)
  %v1525 = fcmp ule double %x, %y
  %v1526 = fcmp uge double %y, %x
  %v1527 = and i1 %v1525, %v1526
  call void @show(i1 %v1527)
  %v1528 = fcmp ule double %x, %y
  %v1529 = fcmp uge double %x, %y
  %v1530 = select i1 %v1528, i1 true, i1 %v1529
  call void @show(i1 %v1530)
  %v1531 = fcmp ule double %x, %y
  %v1532 = fcmp ult double %y, %x
  %v1533 = and i1 %v1531, %v1532
  call void @show(i1 %v1533)
  %v1534 = fcmp ule double %x, %y
  %v1535 = fcmp ult double %x, %y
  %v1536 = select i1 %v1534, i1 true, i1 %v1535
  call void @show(i1 %v1536)
  %v1537 = fcmp ule double %x, %y
  %v1538 = fcmp ule double %y, %x
  %v1539 = and i1 %v1537, %v1538
  call void @show(i1 %v1539)
  %v1540 = fcmp ule double %x, %y
  %v1541 = fcmp ule double %x, %y
  %v1542 = select i1 %v1540, i1 true, i1 %v1541
  call void @show(i1 %v1542)
  %v1543 = fcmp ule double %x, %y
  %v1544 = fcmp une double %y, %x
  %v1545 = and i1 %v1543, %v1544
  call void @show(i1 %v1545)
  %v1546 = fcmp ule double %x, %y
  %v1547 = fcmp une double %x, %y
  %v1548 = select i1 %v1546, i1 true, i1 %v1547
  call void @show(i1 %v1548)
  %v1549 = fcmp ule double %x, %y
  %v1550 = fcmp true double %y, %x
  %v1551 = and i1 %v1549, %v1550
  call void @show(i1 %v1551)
  %v1552 = fcmp ule double %x, %y
  %v1553 = fcmp true double %x, %y
  %v1554 = select i1 %v1552, i1 true, i1 %v1553
  call void @show(i1 %v1554)
  %v1555 = fcmp une double %x, %x
  call void @show(i1 %v1555)
  %v1556 = fcmp une double %x, 0x7FF8000000000000
  call void @show(i1 %v1556)
  %v1557 = fcmp une double 0x7FF8000000000000, %size
  call void @show(i1 %v1557)
  %v1558 = fcmp une double %x, 0x7FF0000000000000
  call void @show(i1 %v1558)
  %v1559 = fcmp une double 0x7FF0000000000000, %size
  call void @show(i1 %v1559)
  %v1560 = fcmp une double %x, 0xFFF0000000000000
  call void @show(i1 %v1560)
  %v1561 = fcmp une double 0xFFF0000000000000, %size
  call void @show(i1 %v1561)
  %v1562 = fcmp une double %x, -1.0
  call void @show(i1 %v1562)
  %v1563 = fcmp une double -1.0, %size
  call void @show(i1 %v1563)
  %v1564 = fcmp une double %x, -0.0
  call void @show(i1 %v1564)
  %v1565 = fcmp une double -0.0, %size
  call void @show(i1 %v1565)
  %v1566 = fcmp une double %x, 0.0
  call void @show(i1 %v1566)
  %v1567 = fcmp une double 0.0, %size
  call void @show(i1 %v1567)
  %v1568 = fcmp une double %x, 1.0
  call void @show(i1 %v1568)
  %v1569 = fcmp une double 1.0, %size
  call void @show(i1 %v1569)
  %v1570 = fcmp une double %x, %y
  %v1571 = fcmp false double %y, %x
  %v1572 = and i1 %v1570, %v1571
  call void @show(i1 %v1572)
  %v1573 = fcmp une double %x, %y
  %v1574 = fcmp false double %x, %y
  %v1575 = select i1 %v1573, i1 true, i1 %v1574
  call void @show(i1 %v1575)
  %v1576 = fcmp une double %x, %y
  %v1577 = fcmp oeq double %y, %x
  %v1578 = and i1 %v1576, %v1577
  call void @show(i1 %v1578)
  %v1579 = fcmp une double %x, %y
  %v1580 = fcmp oeq double %x, %y
  %v1581 = select i1 %v1579, i1 true, i1 %v1580
  call void @show(i1 %v1581)
  %v1582 = fcmp une double %x, %y
  %v1583 = fcmp ogt double %y, %x
  %v1584 = and i1 %v1582, %v1583
  call void @show(i1 %v1584)
  %v1585 = fcmp une double %x, %y
  %v1586 = fcmp ogt double %x, %y
  %v1587 = select i1 %v1585, i1 true, i1 %v1586
  call void @show(i1 %v1587)
  %v1588 = fcmp une double %x, %y
  %v1589 = fcmp oge double %y, %x
  %v1590 = and i1 %v1588, %v1589
  call void @show(i1 %v1590)
  %v1591 = fcmp une double %x, %y
  %v1592 = fcmp oge double %x, %y
  %v1593 = select i1 %v1591, i1 true, i1 %v1592
  call void @show(i1 %v1593)
  %v1594 = fcmp une double %x, %y
  %v1595 = fcmp olt double %y, %x
  %v1596 = and i1 %v1594, %v1595
  call void @show(i1 %v1596)
  %v1597 = fcmp une double %x, %y
  %v1598 = fcmp olt double %x, %y
  %v1599 = select i1 %v1597, i1 true, i1 %v1598
  call void @show(i1 %v1599)
  %v1600 = fcmp une double %x, %y
  %v1601 = fcmp ole double %y, %x
  %v1602 = and i1 %v1600, %v1601
  call void @show(i1 %v1602)
  %v1603 = fcmp une double %x, %y
  %v1604 = fcmp ole double %x, %y
  %v1605 = select i1 %v1603, i1 true, i1 %v1604
  call void @show(i1 %v1605)
  %v1606 = fcmp une double %x, %y
  %v1607 = fcmp one double %y, %x
  %v1608 = and i1 %v1606, %v1607
  call void @show(i1 %v1608)
  %v1609 = fcmp une double %x, %y
  %v1610 = fcmp one double %x, %y
  %v1611 = select i1 %v1609, i1 true, i1 %v1610
  call void @show(i1 %v1611)
  %v1612 = fcmp une double %x, %y
  %v1613 = fcmp ord double %y, %x
  %v1614 = and i1 %v1612, %v1613
  call void @show(i1 %v1614)
  %v1615 = fcmp une double %x, %y
  %v1616 = fcmp ord double %x, %y
  %v1617 = select i1 %v1615, i1 true, i1 %v1616
  call void @show(i1 %v1617)
  %v1618 = fcmp une double %x, %y
  %v1619 = fcmp uno double %y, %x
  %v1620 = and i1 %v1618, %v1619
  call void @show(i1 %v1620)
  %v1621 = fcmp une double %x, %y
  %v1622 = fcmp uno double %x, %y
  %v1623 = select i1 %v1621, i1 true, i1 %v1622
  call void @show(i1 %v1623)
  %v1624 = fcmp une double %x, %y
  %v1625 = fcmp ueq double %y, %x
  %v1626 = and i1 %v1624, %v1625
  call void @show(i1 %v1626)
  %v1627 = fcmp une double %x, %y
  %v1628 = fcmp ueq double %x, %y
  %v1629 = select i1 %v1627, i1 true, i1 %v1628
  call void @show(i1 %v1629)
  %v1630 = fcmp une double %x, %y
  %v1631 = fcmp ugt double %y, %x
  %v1632 = and i1 %v1630, %v1631
  call void @show(i1 %v1632)
  %v1633 = fcmp une double %x, %y
  %v1634 = fcmp ugt double %x, %y
  %v1635 = select i1 %v1633, i1 true, i1 %v1634
  call void @show(i1 %v1635)
  %v1636 = fcmp une double %x, %y
  %v1637 = fcmp uge double %y, %x
  %v1638 = and i1 %v1636, %v1637
  call void @show(i1 %v1638)
  %v1639 = fcmp une double %x, %y
  %v1640 = fcmp uge double %x, %y
  %v1641 = select i1 %v1639, i1 true, i1 %v1640
  call void @show(i1 %v1641)
  %v1642 = fcmp une double %x, %y
  %v1643 = fcmp ult double %y, %x
  %v1644 = and i1 %v1642, %v1643
  call void @show(i1 %v1644)
  %v1645 = fcmp une double %x, %y
  %v1646 = fcmp ult double %x, %y
  %v1647 = select i1 %v1645, i1 true, i1 %v1646
  call void @show(i1 %v1647)
  %v1648 = fcmp une double %x, %y
  %v1649 = fcmp ule double %y, %x
  %v1650 = and i1 %v1648, %v1649
  call void @show(i1 %v1650)
  %v1651 = fcmp une double %x, %y
  %v1652 = fcmp ule double %x, %y
  %v1653 = select i1 %v1651, i1 true, i1 %v1652
  call void @show(i1 %v1653)
  %v1654 = fcmp une double %x, %y
  %v1655 = fcmp une double %y, %x
  %v1656 = and i1 %v1654, %v1655
  call void @show(i1 %v1656)
  %v1657 = fcmp une double %x, %y
  %v1658 = fcmp une double %x, %y
  %v1659 = select i1 %v1657, i1 true, i1 %v1658
  call void @show(i1 %v1659)
  %v1660 = fcmp une double %x, %y
  %v1661 = fcmp true double %y, %x
  %v1662 = and i1 %v1660, %v1661
  call void @show(i1 %v1662)
  %v1663 = fcmp une double %x, %y
  %v1664 = fcmp true double %x, %y
  %v1665 = select i1 %v1663, i1 true, i1 %v1664
  call void @show(i1 %v1665)
  %v1666 = fcmp true double %x, %x
  call void @show(i1 %v1666)
  %v1667 = fcmp true double %x, 0x7FF8000000000000
  call void @show(i1 %v1667)
  %v1668 = fcmp true double 0x7FF8000000000000, %size
  call void @show(i1 %v1668)
  %v1669 = fcmp true double %x, 0x7FF0000000000000
  call void @show(i1 %v1669)
  %v1670 = fcmp true double 0x7FF0000000000000, %size
  call void @show(i1 %v1670)
  %v1671 = fcmp true double %x, 0xFFF0000000000000
  call void @show(i1 %v1671)
  %v1672 = fcmp true double 0xFFF0000000000000, %size
  call void @show(i1 %v1672)
  %v1673 = fcmp true double %x, -1.0
  call void @show(i1 %v1673)
  %v1674 = fcmp true double -1.0, %size
  call void @show(i1 %v1674)
  %v1675 = fcmp true double %x, -0.0
  call void @show(i1 %v1675)
  %v1676 = fcmp true double -0.0, %size
  call void @show(i1 %v1676)
  %v1677 = fcmp true double %x, 0.0
  call void @show(i1 %v1677)
  %v1678 = fcmp true double 0.0, %size
  call void @show(i1 %v1678)
  %v1679 = fcmp true double %x, 1.0
  call void @show(i1 %v1679)
  %v1680 = fcmp true double 1.0, %size
  call void @show(i1 %v1680)
  %v1681 = fcmp true double %x, %y
  %v1682 = fcmp false double %y, %x
  %v1683 = and i1 %v1681, %v1682
  call void @show(i1 %v1683)
  %v1684 = fcmp true double %x, %y
  %v1685 = fcmp false double %x, %y
  %v1686 = select i1 %v1684, i1 true, i1 %v1685
  call void @show(i1 %v1686)
  %v1687 = fcmp true double %x, %y
  %v1688 = fcmp oeq double %y, %x
  %v1689 = and i1 %v1687, %v1688
  call void @show(i1 %v1689)
  %v1690 = fcmp true double %x, %y
  %v1691 = fcmp oeq double %x, %y
  %v1692 = select i1 %v1690, i1 true, i1 %v1691
  call void @show(i1 %v1692)
  %v1693 = fcmp true double %x, %y
  %v1694 = fcmp ogt double %y, %x
  %v1695 = and i1 %v1693, %v1694
  call void @show(i1 %v1695)
  %v1696 = fcmp true double %x, %y
  %v1697 = fcmp ogt double %x, %y
  %v1698 = select i1 %v1696, i1 true, i1 %v1697
  call void @show(i1 %v1698)
  %v1699 = fcmp true double %x, %y
  %v1700 = fcmp oge double %y, %x
  %v1701 = and i1 %v1699, %v1700
  call void @show(i1 %v1701)
  %v1702 = fcmp true double %x, %y
  %v1703 = fcmp oge double %x, %y
  %v1704 = select i1 %v1702, i1 true, i1 %v1703
  call void @show(i1 %v1704)
  %v1705 = fcmp true double %x, %y
  %v1706 = fcmp olt double %y, %x
  %v1707 = and i1 %v1705, %v1706
  call void @show(i1 %v1707)
  %v1708 = fcmp true double %x, %y
  %v1709 = fcmp olt double %x, %y
  %v1710 = select i1 %v1708, i1 true, i1 %v1709
  call void @show(i1 %v1710)
  %v1711 = fcmp true double %x, %y
  %v1712 = fcmp ole double %y, %x
  %v1713 = and i1 %v1711, %v1712
  call void @show(i1 %v1713)
  %v1714 = fcmp true double %x, %y
  %v1715 = fcmp ole double %x, %y
  %v1716 = select i1 %v1714, i1 true, i1 %v1715
  call void @show(i1 %v1716)
  %v1717 = fcmp true double %x, %y
  %v1718 = fcmp one double %y, %x
  %v1719 = and i1 %v1717, %v1718
  call void @show(i1 %v1719)
  %v1720 = fcmp true double %x, %y
  %v1721 = fcmp one double %x, %y
  %v1722 = select i1 %v1720, i1 true, i1 %v1721
  call void @show(i1 %v1722)
  %v1723 = fcmp true double %x, %y
  %v1724 = fcmp ord double %y, %x
  %v1725 = and i1 %v1723, %v1724
  call void @show(i1 %v1725)
  %v1726 = fcmp true double %x, %y
  %v1727 = fcmp ord double %x, %y
  %v1728 = select i1 %v1726, i1 true, i1 %v1727
  call void @show(i1 %v1728)
  %v1729 = fcmp true double %x, %y
  %v1730 = fcmp uno double %y, %x
  %v1731 = and i1 %v1729, %v1730
  call void @show(i1 %v1731)
  %v1732 = fcmp true double %x, %y
  %v1733 = fcmp uno double %x, %y
  %v1734 = select i1 %v1732, i1 true, i1 %v1733
  call void @show(i1 %v1734)
  %v1735 = fcmp true double %x, %y
  %v1736 = fcmp ueq double %y, %x
  %v1737 = and i1 %v1735, %v1736
  call void @show(i1 %v1737)
  %v1738 = fcmp true double %x, %y
  %v1739 = fcmp ueq double %x, %y
  %v1740 = select i1 %v1738, i1 true, i1 %v1739
  call void @show(i1 %v1740)
  %v1741 = fcmp true double %x, %y
  %v1742 = fcmp ugt double %y, %x
  %v1743 = and i1 %v1741, %v1742
  call void @show(i1 %v1743)
  %v1744 = fcmp true double %x, %y
  %v1745 = fcmp ugt double %x, %y
  %v1746 = select i1 %v1744, i1 true, i1 %v1745
  call void @show(i1 %v1746)
  %v1747 = fcmp true double %x, %y
  %v1748 = fcmp uge double %y, %x
  %v1749 = and i1 %v1747, %v1748
  call void @show(i1 %v1749)
  %v1750 = fcmp true double %x, %y
  %v1751 = fcmp uge double %x, %y
  %v1752 = select i1 %v1750, i1 true, i1 %v1751
  call void @show(i1 %v1752)
  %v1753 = fcmp true double %x, %y
  %v1754 = fcmp ult double %y, %x
  %v1755 = and i1 %v1753, %v1754
  call void @show(i1 %v1755)
  %v1756 = fcmp true double %x, %y
  %v1757 = fcmp ult double %x, %y
  %v1758 = select i1 %v1756, i1 true, i1 %v1757
  call void @show(i1 %v1758)
  %v1759 = fcmp true double %x, %y
  %v1760 = fcmp ule double %y, %x
  %v1761 = and i1 %v1759, %v1760
  call void @show(i1 %v1761)
  %v1762 = fcmp true double %x, %y
  %v1763 = fcmp ule double %x, %y
  %v1764 = select i1 %v1762, i1 true, i1 %v1763
  call void @show(i1 %v1764)
  %v1765 = fcmp true double %x, %y
  %v1766 = fcmp une double %y, %x
  %v1767 = and i1 %v1765, %v1766
  call void @show(i1 %v1767)
  %v1768 = fcmp true double %x, %y
  %v1769 = fcmp une double %x, %y
  %v1770 = select i1 %v1768, i1 true, i1 %v1769
  call void @show(i1 %v1770)
  %v1771 = fcmp true double %x, %y
  %v1772 = fcmp true double %y, %x
  %v1773 = and i1 %v1771, %v1772
  call void @show(i1 %v1773)
  %v1774 = fcmp true double %x, %y
  %v1775 = fcmp true double %x, %y
  %v1776 = select i1 %v1774, i1 true, i1 %v1775
  call void @show(i1 %v1776)
  ret void
}
define i32 @main() {
  call void @compare(double 0x7FF8000000000000, double 0x7FF8000000000000)
  call void @compare(double 0x7FF8000000000000, double 0x7FF0000000000000)
  call void @compare(double 0x7FF8000000000000, double 0xFFF0000000000000)
  call void @compare(double 0x7FF8000000000000, double -1.0)
  call void @compare(double 0x7FF8000000000000, double -0.0)
  call void @compare(double 0x7FF8000000000000, double 0.0)
  call void @compare(double 0x7FF8000000000000, double 1.0)
  call void @compare(double 0x7FF0000000000000, double 0x7FF8000000000000)
  call void @compare(double 0x7FF0000000000000, double 0x7FF0000000000000)
  call void @compare(double 0x7FF0000000000000, double 0xFFF0000000000000)
  call void @compare(double 0x7FF0000000000000, double -1.0)
  call void @compare(double 0x7FF0000000000000, double -0.0)
  call void @compare(double 0x7FF0000000000000, double 0.0)
  call void @compare(double 0x7FF0000000000000, double 1.0)
  call void @compare(double 0xFFF0000000000000, double 0x7FF8000000000000)
  call void @compare(double 0xFFF0000000000000, double 0x7FF0000000000000)
  call void @compare(double 0xFFF0000000000000, double 0xFFF0000000000000)
  call void @compare(double 0xFFF0000000000000, double -1.0)
  call void @compare(double 0xFFF0000000000000, double -0.0)
  call void @compare(double 0xFFF0000000000000, double 0.0)
  call void @compare(double 0xFFF0000000000000, double 1.0)
  call void @compare(double -1.0, double 0x7FF8000000000000)
  call void @compare(double -1.0, double 0x7FF0000000000000)
  call void @compare(double -1.0, double 0xFFF0000000000000)
  call void @compare(double -1.0, double -1.0)
  call void @compare(double -1.0, double -0.0)
  call void @compare(double -1.0, double 0.0)
  call void @compare(double -1.0, double 1.0)
  call void @compare(double -0.0, double 0x7FF8000000000000)
  call void @compare(double -0.0, double 0x7FF0000000000000)
  call void @compare(double -0.0, double 0xFFF0000000000000)
  call void @compare(double -0.0, double -1.0)
  call void @compare(double -0.0, double -0.0)
  call void @compare(double -0.0, double 0.0)
  call void @compare(double -0.0, double 1.0)
  call void @compare(double 0.0, double 0x7FF8000000000000)
  call void @compare(double 0.0, double 0x7FF0000000000000)
  call void @compare(double 0.0, double 0xFFF0000000000000)
  call void @compare(double 0.0, double -1.0)
  call void @compare(double 0.0, double -0.0)
  call void @compare(double 0.0, double 0.0)
  call void @compare(double 0.0, double 1.0)
  call void @compare(double 1.0, double 0x7FF8000000000000)
  call void @compare(double 1.0, double 0x7FF0000000000000)
  call void @compare(double 1.0, double 0xFFF0000000000000)
  call void @compare(double 1.0, double -1.0)
  call void @compare(double 1.0, double -0.0)
  call void @compare(double 1.0, double 0.0)
  call void @compare(double 1.0, double 1.0)
  ret i32 0
}
