"""How often a short edge list's encoding is guessed rightly, with the chardet that is installed."""

import random

import chardet

from causal_widget._inputs.text import decode

_JAPANESE = (
    "広告費 売上高 利益 気温 降水量 年齢 血圧 喫煙 運動 体重 "
    "睡眠時間 ストレス 価格 需要 満足度 ｶﾅ 雨 傘"
)
WORDS = {
    "utf-8": _JAPANESE,
    "cp932": _JAPANESE,
    "euc_jp": _JAPANESE,
    "cp1252": "température café âge Größe año Übung pluie durée salaire éducation Müdigkeit niño "
    "coût santé poids prix",
    "gbk": "广告费 销售额 利润 气温 降水量 年龄 血压 吸烟 运动 体重 睡眠 压力 价格",
    "euc_kr": "광고비 매출 이익 기온 강수량 나이 혈압 흡연 운동 체중 수면 가격",
    "cp1251": "дождь лужа возраст давление курение спорт вес сон цена спрос доход",
}
LISTS = 40


def main() -> None:
    print(f"chardet {chardet.__version__}")
    for encoding, words in WORDS.items():
        rng, right = random.Random(0), 0
        for i in range(LISTS):
            rows = [",".join(rng.sample(words.split(), 2)) for _ in range(1 + i % 10)]
            text = "\r\n".join(["from,to", *rows, ""])
            right += decode(text.encode(encoding))[0] == text
        print(f"{encoding}: {right} of {LISTS}")


if __name__ == "__main__":
    main()
