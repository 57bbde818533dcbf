<?xml version='1.0' encoding='UTF-8'?>
<!-- All questions and answers in this file are invented and model-written. -->
<ystfeed>
<vespaadd><document type="wisdom">
<uri>200001</uri>
<subject>Where can I buy Manchester United tickets?</subject>
<content>My dad &amp;amp; I are visiting England in October and want to see a match at Old Trafford.</content>
<bestanswer>Buy them from the club's ticket office or its official website.&lt;br /&gt;&#xa;Members get first pick, so join before you apply.</bestanswer>
<nbestanswers><answer_item>Buy them from the club's ticket office or its official website.&lt;br /&gt;&#xa;Members get first pick, so join before you apply.</answer_item>
<answer_item>Official hospitality packages cost more but are easier to get.</answer_item>
<answer_item>Try a cup match, there is less demand. Stay away from touts.</answer_item>
</nbestanswers>
<cat>English Football (Soccer)</cat>
<maincat>Sports</maincat>
<subcat>Football (Soccer)</subcat>
<date>1155556800</date>
<res_date>1155988800</res_date>
<vot_date>1155816000</vot_date>
<lastanswerts>1155564000</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u101</id>
<best_id>u201</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200002</uri>
<subject>How tall is Shaquille O'Neal?</subject>
<bestanswer>He is 7 feet 1 inch tall, or 2.16 m.</bestanswer>
<nbestanswers><answer_item>7'1 and listed at 325 pounds.</answer_item>
<answer_item>He is 7 feet 1 inch tall, or 2.16 m.</answer_item>
</nbestanswers>
<cat>Basketball</cat>
<maincat>Sports</maincat>
<subcat>Basketball</subcat>
<date>1141906217</date>
<res_date>1142338217</res_date>
<vot_date>1142165417</vot_date>
<lastanswerts>1141914328</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u102</id>
<best_id>u208</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200003</uri>
<subject>Who won the 2006 World Cup?</subject>
<content>I was away camping and missed the final.</content>
<bestanswer>Italy. They drew 1-1 with France in Berlin on July 9 and won 5-3 on penalties.</bestanswer>
<nbestanswers><answer_item>the italians, Grosso scored the last penalty</answer_item>
<answer_item>Italy. They drew 1-1 with France in Berlin on July 9 and won 5-3 on penalties.</answer_item>
<answer_item>Italy, for the fourth time.</answer_item>
</nbestanswers>
<cat>FIFA World Cup</cat>
<maincat>Sports</maincat>
<subcat>Football (Soccer)</subcat>
<date>1152620434</date>
<res_date>1153052434</res_date>
<vot_date>1152879634</vot_date>
<lastanswerts>1152629456</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u103</id>
<best_id>u215</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200004</uri>
<subject>How do I get on the Oprah Winfrey show?</subject>
<bestanswer>The show's website lists the topics the producers are working on. Send in a short account of your story under one that fits.</bestanswer>
<nbestanswers><answer_item>If you only want to be in the audience, call the reservation line. Seats are free and it tapes in Chicago.</answer_item>
<answer_item>The show's website lists the topics the producers are working on. Send in a short account of your story under one that fits.</answer_item>
</nbestanswers>
<cat>Talk Shows</cat>
<maincat>Entertainment &amp; Music</maincat>
<subcat>Television</subcat>
<date>1159878651</date>
<res_date>1160310651</res_date>
<vot_date>1160137851</vot_date>
<lastanswerts>1159888584</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u104</id>
<best_id>u205</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200005</uri>
<subject>How can I watch the UEFA Champions League in the United States?</subject>
<content>I just moved to Ohio and I have cable.</content>
<bestanswer>ESPN2 shows a live match on Tuesday and Wednesday afternoons in match weeks.&lt;br /&gt;&#xa;ESPN Deportes has more, in Spanish.</bestanswer>
<nbestanswers><answer_item>Setanta Sports on satellite carries some of the other games.</answer_item>
<answer_item>Find a soccer pub near you.</answer_item>
<answer_item>ESPN2 shows a live match on Tuesday and Wednesday afternoons in match weeks.&lt;br /&gt;&#xa;ESPN Deportes has more, in Spanish.</answer_item>
</nbestanswers>
<cat>Other - Football (Soccer)</cat>
<maincat>Sports</maincat>
<subcat>Football (Soccer)</subcat>
<date>1158756068</date>
<res_date>1159188068</res_date>
<vot_date>1159015268</vot_date>
<lastanswerts>1158766912</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u105</id>
<best_id>u212</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200006</uri>
<subject>How do I break in a new baseball glove?</subject>
<content>It is so stiff that I can hardly close it.</content>
<bestanswer>Rub in a little glove conditioner, put a ball in the pocket &amp;amp; tie it shut overnight.&lt;br /&gt;&#xa;Then play catch every day for two weeks.</bestanswer>
<nbestanswers><answer_item>Work the hinge with your hands, and keep it away from heat.</answer_item>
<answer_item>Rub in a little glove conditioner, put a ball in the pocket &amp;amp; tie it shut overnight.&lt;br /&gt;&#xa;Then play catch every day for two weeks.</answer_item>
<answer_item>Just play lots of catch.</answer_item>
</nbestanswers>
<cat>Baseball</cat>
<maincat>Sports</maincat>
<subcat>Baseball</subcat>
<date>1173703885</date>
<res_date>1174135885</res_date>
<vot_date>1173963085</vot_date>
<lastanswerts>1173715640</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u106</id>
<best_id>u202</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200007</uri>
<subject>How many championships have the San Antonio Spurs won?</subject>
<bestanswer>Four: 1999, 2003, 2005 and 2007.</bestanswer>
<nbestanswers><answer_item>Four: 1999, 2003, 2005 and 2007.</answer_item>
<answer_item>Four, all of them with Tim Duncan.</answer_item>
</nbestanswers>
<cat>Basketball</cat>
<maincat>Sports</maincat>
<subcat>Basketball</subcat>
<date>1182085302</date>
<res_date>1182517302</res_date>
<vot_date>1182344502</vot_date>
<lastanswerts>1182097968</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u107</id>
<best_id>u209</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200008</uri>
<subject>Where do Tottenham Hotspur play their home games?</subject>
<bestanswer>At White Hart Lane in north London.</bestanswer>
<nbestanswers><answer_item>White Hart Lane. It holds about 36,000.</answer_item>
<answer_item>At White Hart Lane in north London.</answer_item>
</nbestanswers>
<cat>English Football (Soccer)</cat>
<maincat>Sports</maincat>
<subcat>Football (Soccer)</subcat>
<date>1162818719</date>
<res_date>1163250719</res_date>
<vot_date>1163077919</vot_date>
<lastanswerts>1162832296</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u108</id>
<best_id>u216</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200009</uri>
<subject>Who won Super Bowl XLI?</subject>
<bestanswer>The Indianapolis Colts beat the Chicago Bears 29-17 in Miami.</bestanswer>
<nbestanswers><answer_item>The Indianapolis Colts beat the Chicago Bears 29-17 in Miami.</answer_item>
<answer_item>Colts. Peyton Manning was the MVP.</answer_item>
</nbestanswers>
<cat>Football (American)</cat>
<maincat>Sports</maincat>
<subcat>Football (American)</subcat>
<date>1170768136</date>
<res_date>1171200136</res_date>
<vot_date>1171027336</vot_date>
<lastanswerts>1170782624</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u109</id>
<best_id>u206</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200010</uri>
<subject>Can someone explain the offside rule in soccer?</subject>
<content>I have started watching and cannot see why some goals are called back.</content>
<bestanswer>You are offside if, when a teammate plays the ball, you are in the other half and nearer the goal line than both the ball and the second-last opponent.&lt;br /&gt;&#xa;It only counts if you get involved in the play.</bestanswer>
<nbestanswers><answer_item>Level is onside, and you cannot be offside straight from a throw-in.</answer_item>
<answer_item>You are offside if, when a teammate plays the ball, you are in the other half and nearer the goal line than both the ball and the second-last opponent.&lt;br /&gt;&#xa;It only counts if you get involved in the play.</answer_item>
</nbestanswers>
<cat>Other - Football (Soccer)</cat>
<maincat>Sports</maincat>
<subcat>Football (Soccer)</subcat>
<date>1150119153</date>
<res_date>1150551153</res_date>
<vot_date>1150378353</vot_date>
<lastanswerts>1150134552</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u110</id>
<best_id>u213</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200011</uri>
<subject>How many World Series have the New York Yankees won?</subject>
<bestanswer>26, more than any other team. The latest was in 2000.</bestanswer>
<nbestanswers><answer_item>26, more than any other team. The latest was in 2000.</answer_item>
<answer_item>Twenty-six, starting in 1923.</answer_item>
</nbestanswers>
<cat>Baseball</cat>
<maincat>Sports</maincat>
<subcat>Baseball</subcat>
<date>1145367770</date>
<res_date>1145799770</res_date>
<vot_date>1145626970</vot_date>
<lastanswerts>1145384080</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u111</id>
<best_id>u203</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200012</uri>
<subject>What is the most points Kobe Bryant has scored in a game?</subject>
<content>A friend says it is over 80. Is that right?</content>
<bestanswer>81, against the Toronto Raptors on January 22, 2006.</bestanswer>
<nbestanswers><answer_item>81. Only Wilt Chamberlain's 100 is higher.</answer_item>
<answer_item>81, against the Toronto Raptors on January 22, 2006.</answer_item>
</nbestanswers>
<cat>Basketball</cat>
<maincat>Sports</maincat>
<subcat>Basketball</subcat>
<date>1138197187</date>
<res_date>1138629187</res_date>
<vot_date>1138456387</vot_date>
<lastanswerts>1138214408</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u112</id>
<best_id>u210</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200013</uri>
<subject>What is icing in hockey?</subject>
<content>The whistle keeps going and I don't know why.</content>
<bestanswer>It is shooting the puck from your own side of the center line past the other team's goal line with nobody touching it. The faceoff comes back to your end.</bestanswer>
<nbestanswers><answer_item>It is shooting the puck from your own side of the center line past the other team's goal line with nobody touching it. The faceoff comes back to your end.</answer_item>
<answer_item>It is not called when your team is shorthanded.</answer_item>
</nbestanswers>
<cat>Hockey</cat>
<maincat>Sports</maincat>
<subcat>Hockey</subcat>
<date>1165241004</date>
<res_date>1165673004</res_date>
<vot_date>1165500204</vot_date>
<lastanswerts>1165259136</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u113</id>
<best_id>u217</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200014</uri>
<subject>Who won the Stanley Cup in 2007?</subject>
<bestanswer>The Anaheim Ducks, four games to one over the Ottawa Senators.</bestanswer>
<nbestanswers><answer_item>Anaheim. Scott Niedermayer was the playoff MVP.</answer_item>
<answer_item>The Anaheim Ducks, four games to one over the Ottawa Senators.</answer_item>
</nbestanswers>
<cat>Hockey</cat>
<maincat>Sports</maincat>
<subcat>Hockey</subcat>
<date>1181398421</date>
<res_date>1181830421</res_date>
<vot_date>1181657621</vot_date>
<lastanswerts>1181417464</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u114</id>
<best_id>u207</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200015</uri>
<subject>How many times has Roger Federer won Wimbledon?</subject>
<bestanswer>Five times in a row, from 2003 to 2007.</bestanswer>
<nbestanswers><answer_item>Five times in a row, from 2003 to 2007.</answer_item>
<answer_item>Five, which ties Borg's streak.</answer_item>
</nbestanswers>
<cat>Tennis</cat>
<maincat>Sports</maincat>
<subcat>Tennis</subcat>
<date>1184077438</date>
<res_date>1184509438</res_date>
<vot_date>1184336638</vot_date>
<lastanswerts>1184097392</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u115</id>
<best_id>u214</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200016</uri>
<subject>How often should I restring my tennis racket?</subject>
<content>I play twice a week and have never changed the strings.</content>
<bestanswer>Restring as many times a year as you play in a week, so twice a year for you.</bestanswer>
<nbestanswers><answer_item>Whenever the strings fray or feel dead.</answer_item>
<answer_item>Restring as many times a year as you play in a week, so twice a year for you.</answer_item>
</nbestanswers>
<cat>Tennis</cat>
<maincat>Sports</maincat>
<subcat>Tennis</subcat>
<date>1148308455</date>
<res_date>1148740455</res_date>
<vot_date>1148567655</vot_date>
<lastanswerts>1148329320</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u116</id>
<best_id>u204</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200017</uri>
<subject>How do I fix my golf slice?</subject>
<content>My irons are fine but every drive curves to the right. I am right-handed.</content>
<bestanswer>Your clubface is open to your swing path. Turn both hands a little to the right on the grip and swing from the inside.</bestanswer>
<nbestanswers><answer_item>Check that your shoulders are not aimed left.</answer_item>
<answer_item>One lesson with a pro will help more than a new driver.</answer_item>
<answer_item>Your clubface is open to your swing path. Turn both hands a little to the right on the grip and swing from the inside.</answer_item>
</nbestanswers>
<cat>Golf</cat>
<maincat>Sports</maincat>
<subcat>Golf</subcat>
<date>1154011472</date>
<res_date>1154443472</res_date>
<vot_date>1154270672</vot_date>
<lastanswerts>1154033248</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u117</id>
<best_id>u211</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200018</uri>
<subject>How many majors has Tiger Woods won?</subject>
<bestanswer>13, counting the 2007 PGA Championship.</bestanswer>
<nbestanswers><answer_item>Thirteen. Jack Nicklaus has the record with 18.</answer_item>
<answer_item>13, counting the 2007 PGA Championship.</answer_item>
</nbestanswers>
<cat>Golf</cat>
<maincat>Sports</maincat>
<subcat>Golf</subcat>
<date>1187189689</date>
<res_date>1187621689</res_date>
<vot_date>1187448889</vot_date>
<lastanswerts>1187212376</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u118</id>
<best_id>u201</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200019</uri>
<subject>How should I train for my first marathon?</subject>
<content>I can run five miles now &amp;amp; the race is in June.</content>
<bestanswer>Run four days a week and build one long run slowly to 18 or 20 miles.&lt;br /&gt;&#xa;Ease off for the last three weeks.</bestanswer>
<nbestanswers><answer_item>Run four days a week and build one long run slowly to 18 or 20 miles.&lt;br /&gt;&#xa;Ease off for the last three weeks.</answer_item>
<answer_item>Join a running club and get shoes that fit.</answer_item>
<answer_item>Enter a half marathon on the way.</answer_item>
</nbestanswers>
<cat>Running</cat>
<maincat>Sports</maincat>
<subcat>Running</subcat>
<date>1168268706</date>
<res_date>1168700706</res_date>
<vot_date>1168527906</vot_date>
<lastanswerts>1168292304</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u119</id>
<best_id>u208</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200020</uri>
<subject>How do I get rid of shin splints?</subject>
<bestanswer>Rest, ice them and come back slowly on soft ground. See a doctor if one spot hurts sharply or the pain stays.</bestanswer>
<nbestanswers><answer_item>Replace worn shoes, and swim or cycle while they heal.</answer_item>
<answer_item>Rest, ice them and come back slowly on soft ground. See a doctor if one spot hurts sharply or the pain stays.</answer_item>
</nbestanswers>
<cat>Running</cat>
<maincat>Sports</maincat>
<subcat>Running</subcat>
<date>1157469323</date>
<res_date>1157901323</res_date>
<vot_date>1157728523</vot_date>
<lastanswerts>1157493832</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u120</id>
<best_id>u215</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200021</uri>
<subject>What is The Rock's real name?</subject>
<bestanswer>Dwayne Johnson.</bestanswer>
<nbestanswers><answer_item>Dwayne Johnson.</answer_item>
<answer_item>Dwayne Douglas Johnson. His father is the wrestler Rocky Johnson.</answer_item>
</nbestanswers>
<cat>Wrestling</cat>
<maincat>Sports</maincat>
<subcat>Wrestling</subcat>
<date>1156865140</date>
<res_date>1157297140</res_date>
<vot_date>1157124340</vot_date>
<lastanswerts>1156890560</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u121</id>
<best_id>u205</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200022</uri>
<subject>Why did the WWF change its name to WWE?</subject>
<content>My old tapes all have the other logo.</content>
<bestanswer>It lost a British court case over the initials to the World Wide Fund for Nature and changed its name in May 2002.</bestanswer>
<nbestanswers><answer_item>The wildlife charity had the initials first.</answer_item>
<answer_item>It lost a British court case over the initials to the World Wide Fund for Nature and changed its name in May 2002.</answer_item>
</nbestanswers>
<cat>Wrestling</cat>
<maincat>Sports</maincat>
<subcat>Wrestling</subcat>
<date>1146670557</date>
<res_date>1147102557</res_date>
<vot_date>1146929757</vot_date>
<lastanswerts>1146696888</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u122</id>
<best_id>u212</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200023</uri>
<subject>What does LBW mean in cricket?</subject>
<bestanswer>Leg before wicket. The batsman can be out if his body stops a ball that would have hit the stumps.</bestanswer>
<nbestanswers><answer_item>Leg before wicket. The batsman can be out if his body stops a ball that would have hit the stumps.</answer_item>
<answer_item>Leg before wicket. It is never out if the ball pitched outside leg stump.</answer_item>
</nbestanswers>
<cat>Cricket</cat>
<maincat>Sports</maincat>
<subcat>Cricket</subcat>
<date>1174405574</date>
<res_date>1174837574</res_date>
<vot_date>1174664774</vot_date>
<lastanswerts>1174432816</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u123</id>
<best_id>u202</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200024</uri>
<subject>Who won the 2007 Cricket World Cup?</subject>
<bestanswer>Australia beat Sri Lanka in the final in Barbados.</bestanswer>
<nbestanswers><answer_item>Australia, their third in a row.</answer_item>
<answer_item>Australia beat Sri Lanka in the final in Barbados.</answer_item>
</nbestanswers>
<cat>Cricket</cat>
<maincat>Sports</maincat>
<subcat>Cricket</subcat>
<date>1178034991</date>
<res_date>1178466991</res_date>
<vot_date>1178294191</vot_date>
<lastanswerts>1178063144</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u124</id>
<best_id>u209</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200025</uri>
<subject>What is the difference between rugby union and rugby league?</subject>
<content>They look the same to me on TV.</content>
<bestanswer>Union has 15 players a side, with rucks and lineouts. League has 13, and you hand the ball over after six tackles.</bestanswer>
<nbestanswers><answer_item>Union has 15 players a side, with rucks and lineouts. League has 13, and you hand the ball over after six tackles.</answer_item>
<answer_item>A try is five points in union and four in league.</answer_item>
</nbestanswers>
<cat>Rugby</cat>
<maincat>Sports</maincat>
<subcat>Rugby</subcat>
<date>1189440408</date>
<res_date>1189872408</res_date>
<vot_date>1189699608</vot_date>
<lastanswerts>1189469472</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u125</id>
<best_id>u216</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200026</uri>
<subject>How many Formula One titles did Michael Schumacher win?</subject>
<bestanswer>Seven: 1994 and 1995 with Benetton, then 2000 to 2004 with Ferrari.</bestanswer>
<nbestanswers><answer_item>7, two more than Fangio.</answer_item>
<answer_item>Seven: 1994 and 1995 with Benetton, then 2000 to 2004 with Ferrari.</answer_item>
</nbestanswers>
<cat>Formula One</cat>
<maincat>Sports</maincat>
<subcat>Auto Racing</subcat>
<date>1161793025</date>
<res_date>1162225025</res_date>
<vot_date>1162052225</vot_date>
<lastanswerts>1161823000</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u126</id>
<best_id>u206</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200027</uri>
<subject>Why do NASCAR drivers follow each other so closely?</subject>
<content>At Daytona they were only inches apart.</content>
<bestanswer>It is called drafting. Cars in a line meet less air resistance, so they all go faster.</bestanswer>
<nbestanswers><answer_item>It is called drafting. Cars in a line meet less air resistance, so they all go faster.</answer_item>
<answer_item>It saves fuel too.</answer_item>
</nbestanswers>
<cat>NASCAR</cat>
<maincat>Sports</maincat>
<subcat>Auto Racing</subcat>
<date>1171556842</date>
<res_date>1171988842</res_date>
<vot_date>1171816042</vot_date>
<lastanswerts>1171587728</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u127</id>
<best_id>u213</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200028</uri>
<subject>Where will the 2008 Summer Olympics be held?</subject>
<bestanswer>In Beijing, China, from August 8 to 24.</bestanswer>
<nbestanswers><answer_item>Beijing. London has them in 2012.</answer_item>
<answer_item>In Beijing, China, from August 8 to 24.</answer_item>
</nbestanswers>
<cat>Olympics</cat>
<maincat>Sports</maincat>
<subcat>Olympics</subcat>
<date>1141058259</date>
<res_date>1141490259</res_date>
<vot_date>1141317459</vot_date>
<lastanswerts>1141090056</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u128</id>
<best_id>u203</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200029</uri>
<subject>What size snowboard should a beginner get?</subject>
<content>I am 5'9 and 155 pounds.</content>
<bestanswer>Go by the maker's weight chart. A fairly soft board of about 153 to 156 cm should suit you.</bestanswer>
<nbestanswers><answer_item>Go by the maker's weight chart. A fairly soft board of about 153 to 156 cm should suit you.</answer_item>
<answer_item>Rent first, and spend your money on good boots.</answer_item>
</nbestanswers>
<cat>Snowboarding</cat>
<maincat>Sports</maincat>
<subcat>Winter Sports</subcat>
<date>1166460476</date>
<res_date>1166892476</res_date>
<vot_date>1166719676</vot_date>
<lastanswerts>1166493184</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u129</id>
<best_id>u210</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200030</uri>
<subject>How do I breathe properly when swimming freestyle?</subject>
<content>I swallow water &amp;amp; have to stop after one length.</content>
<bestanswer>Breathe out steadily under water, then roll to the side to breathe in. Do not lift your head.</bestanswer>
<nbestanswers><answer_item>Practice with a kickboard until the rhythm feels easy.</answer_item>
<answer_item>Breathe out steadily under water, then roll to the side to breathe in. Do not lift your head.</answer_item>
</nbestanswers>
<cat>Swimming &amp; Diving</cat>
<maincat>Sports</maincat>
<subcat>Swimming &amp; Diving</subcat>
<date>1177347493</date>
<res_date>1177779493</res_date>
<vot_date>1177606693</vot_date>
<lastanswerts>1177381112</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u130</id>
<best_id>u217</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200031</uri>
<subject>What does the yellow jersey mean in the Tour de France?</subject>
<bestanswer>It is worn by the rider with the lowest total time so far.</bestanswer>
<nbestanswers><answer_item>It is worn by the rider with the lowest total time so far.</answer_item>
<answer_item>Overall leader. Green is for points and polka dots for the best climber.</answer_item>
</nbestanswers>
<cat>Cycling</cat>
<maincat>Sports</maincat>
<subcat>Cycling</subcat>
<date>1152032910</date>
<res_date>1152464910</res_date>
<vot_date>1152292110</vot_date>
<lastanswerts>1152067440</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u131</id>
<best_id>u207</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200032</uri>
<subject>How high should my bike seat be?</subject>
<content>My knees ache after long rides.</content>
<bestanswer>With your heel on the pedal at its lowest point, your leg should be just straight. That leaves a slight bend when you ride normally.</bestanswer>
<nbestanswers><answer_item>If your hips rock, it is too high.</answer_item>
<answer_item>With your heel on the pedal at its lowest point, your leg should be just straight. That leaves a slight bend when you ride normally.</answer_item>
</nbestanswers>
<cat>Cycling</cat>
<maincat>Sports</maincat>
<subcat>Cycling</subcat>
<date>1179163127</date>
<res_date>1179595127</res_date>
<vot_date>1179422327</vot_date>
<lastanswerts>1179198568</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u132</id>
<best_id>u214</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200033</uri>
<subject>Who did Muhammad Ali fight in the Rumble in the Jungle?</subject>
<bestanswer>George Foreman, in Kinshasa in 1974. Ali knocked him out in the eighth round.</bestanswer>
<nbestanswers><answer_item>George Foreman, in Kinshasa in 1974. Ali knocked him out in the eighth round.</answer_item>
<answer_item>Foreman. That was the rope-a-dope fight.</answer_item>
</nbestanswers>
<cat>Boxing</cat>
<maincat>Sports</maincat>
<subcat>Boxing</subcat>
<date>1144258144</date>
<res_date>1144690144</res_date>
<vot_date>1144517344</vot_date>
<lastanswerts>1144294496</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u133</id>
<best_id>u204</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200034</uri>
<subject>Who should I take first in my fantasy football draft?</subject>
<content>Twelve teams, standard scoring, and I have the top pick.</content>
<bestanswer>LaDainian Tomlinson. He scored 31 touchdowns last season.</bestanswer>
<nbestanswers><answer_item>LaDainian Tomlinson. He scored 31 touchdowns last season.</answer_item>
<answer_item>LT, then wait a few rounds for a quarterback.</answer_item>
<answer_item>Steven Jackson is the next best, but take Tomlinson.</answer_item>
</nbestanswers>
<cat>Fantasy Sports</cat>
<maincat>Sports</maincat>
<subcat>Fantasy Sports</subcat>
<date>1188236361</date>
<res_date>1188668361</res_date>
<vot_date>1188495561</vot_date>
<lastanswerts>1188273624</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u134</id>
<best_id>u211</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200035</uri>
<subject>How does overtime work in the NFL?</subject>
<bestanswer>After a coin toss they play up to 15 minutes and the first team to score wins. A regular season game can end in a tie.</bestanswer>
<nbestanswers><answer_item>After a coin toss they play up to 15 minutes and the first team to score wins. A regular season game can end in a tie.</answer_item>
<answer_item>Sudden death. In the playoffs they go on until someone scores.</answer_item>
</nbestanswers>
<cat>Football (American)</cat>
<maincat>Sports</maincat>
<subcat>Football (American)</subcat>
<date>1164044978</date>
<res_date>1164476978</res_date>
<vot_date>1164304178</vot_date>
<lastanswerts>1164083152</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u135</id>
<best_id>u201</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200036</uri>
<subject>Why did David Beckham join the Los Angeles Galaxy?</subject>
<content>He had only just won the league with Real Madrid.</content>
<bestanswer>His Madrid contract was ending and he was out of the team when he agreed the move in January. He said he wanted to help soccer grow in America.</bestanswer>
<nbestanswers><answer_item>A five-year deal and big sponsorship money helped.</answer_item>
<answer_item>His Madrid contract was ending and he was out of the team when he agreed the move in January. He said he wanted to help soccer grow in America.</answer_item>
</nbestanswers>
<cat>Other - Football (Soccer)</cat>
<maincat>Sports</maincat>
<subcat>Football (Soccer)</subcat>
<date>1184608795</date>
<res_date>1185040795</res_date>
<vot_date>1184867995</vot_date>
<lastanswerts>1184647880</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u136</id>
<best_id>u208</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200037</uri>
<subject>How can I increase my vertical jump?</subject>
<content>I can touch the rim but cannot dunk yet.</content>
<bestanswer>Do squats, lunges and box jumps two or three times a week, with rest days between.</bestanswer>
<nbestanswers><answer_item>Do squats, lunges and box jumps two or three times a week, with rest days between.</answer_item>
<answer_item>Work on your approach. A quick last two steps adds inches.</answer_item>
</nbestanswers>
<cat>Basketball</cat>
<maincat>Sports</maincat>
<subcat>Basketball</subcat>
<date>1151345412</date>
<res_date>1151777412</res_date>
<vot_date>1151604612</vot_date>
<lastanswerts>1151385408</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u137</id>
<best_id>u215</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200038</uri>
<subject>Who has hit the most home runs in Major League Baseball?</subject>
<bestanswer>Barry Bonds. He hit number 756 on August 7, 2007 to pass Hank Aaron.</bestanswer>
<nbestanswers><answer_item>Bonds, and he also has the season record of 73.</answer_item>
<answer_item>Barry Bonds. He hit number 756 on August 7, 2007 to pass Hank Aaron.</answer_item>
</nbestanswers>
<cat>Baseball</cat>
<maincat>Sports</maincat>
<subcat>Baseball</subcat>
<date>1186683629</date>
<res_date>1187115629</res_date>
<vot_date>1186942829</vot_date>
<lastanswerts>1186724536</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u138</id>
<best_id>u205</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200039</uri>
<subject>What does the libero do in volleyball?</subject>
<content>One girl on each team wears a different color shirt.</content>
<bestanswer>The libero is a back-row defensive specialist who can swap in without using a substitution.</bestanswer>
<nbestanswers><answer_item>The libero is a back-row defensive specialist who can swap in without using a substitution.</answer_item>
<answer_item>Mostly passing and digging. She is not allowed to block.</answer_item>
</nbestanswers>
<cat>Volleyball</cat>
<maincat>Sports</maincat>
<subcat>Volleyball</subcat>
<date>1158085846</date>
<res_date>1158517846</res_date>
<vot_date>1158345046</vot_date>
<lastanswerts>1158127664</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u139</id>
<best_id>u212</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom">
<uri>200040</uri>
<subject>Which races make up the Triple Crown?</subject>
<bestanswer>The Kentucky Derby, the Preakness Stakes and the Belmont Stakes.</bestanswer>
<nbestanswers><answer_item>Derby, Preakness &amp;amp; Belmont. Affirmed was the last to win all three, in 1978.</answer_item>
<answer_item>The Kentucky Derby, the Preakness Stakes and the Belmont Stakes.</answer_item>
</nbestanswers>
<cat>Horse Racing</cat>
<maincat>Sports</maincat>
<subcat>Horse Racing</subcat>
<date>1147200063</date>
<res_date>1147632063</res_date>
<vot_date>1147459263</vot_date>
<lastanswerts>1147242792</lastanswerts>
<qlang>en</qlang>
<qintl>us</qintl>
<language>en-us</language>
<id>u140</id>
<best_id>u202</best_id>
</document></vespaadd>
</ystfeed>
