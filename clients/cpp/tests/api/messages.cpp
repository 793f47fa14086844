// The values, tags and regions of updates and interactions.
#include "harness.h"

#include <random>

namespace {

using Values = std::map<AttributeHandle, std::string>;

Values texts(AttributeHandleValueMap const& values) {
    Values result;
    for (auto const& [attribute, value] : values) result[attribute] = text(value);
    return result;
}

void expect_aligned(VariableLengthData const& value) {
    if (value.size() != 0) {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(value.data()) % alignof(std::max_align_t), 0U);
    }
}

struct Receiver : NullFederateAmbassador {
    REFLECT(PLAIN) override {
        for (auto const& value : values) expect_aligned(value.second);
        expect_aligned(tag);
        updates.push_back(values);
        tags.push_back(tag);
    }

    std::vector<AttributeHandleValueMap> updates;
    std::vector<VariableLengthData> tags;
};

TEST(Messages, ValuesAreWholeAndAlignedWhileTheAttributesChange) {
    NullFederateAmbassador sending;
    Receiver receiving;
    Member const sender(sending);
    Member const receiver(receiving);
    auto const object = sender->registerObjectInstance(sender.ship);
    std::minstd_rand random;
    std::vector<Values> sent;
    while (sent.size() < 300) {
        AttributeHandleValueMap values;
        for (auto const& attribute : {sender.course, sender.speed, sender.cargo}) {
            size_t const size = random() % 50 == 0 ? 200000 : random() % 20;
            if (random() % 2 == 0) values[attribute] = bytes(std::string(size, static_cast<char>(random())));
        }
        if (values.empty()) continue;
        sender->updateAttributeValues(object, values, bytes(std::string(sent.size() % 3, 't')));
        sent.push_back(texts(values));
    }
    receiver.evoke_until([&] { return receiving.updates.size() == sent.size(); });
    for (size_t index = 0; index < sent.size(); ++index) {
        EXPECT_TRUE(texts(receiving.updates[index]) == sent[index]) << index;
        EXPECT_EQ(text(receiving.tags[index]), std::string(index % 3, 't'));
    }
}

TEST(Messages, ACallbackCanSendOnTheValuesThatItGot) {
    struct Echo : NullFederateAmbassador {
        RECEIVE_INTERACTION(PLAIN) override {
            (*member)->sendInteraction(member->signal, values, tag);
            heard.push_back(text(values.at(member->signal_text)) + text(tag));
        }
        Member const* member = nullptr;
        Lines heard;
    } first, second;
    Member const one(first);
    Member const two(second);
    first.member = &one;
    second.member = &two;
    one->sendInteraction(one.signal, {{one.signal_text, bytes("ahoy")}}, bytes("!"));
    two.evoke_until([&] { return !second.heard.empty(); });
    one.evoke_until([&] { return !first.heard.empty(); });
    EXPECT_EQ(first.heard, Lines{"ahoy!"});
}

TEST(Messages, AWrongUpdateThrowsFromItsOwnCall) {
    NullFederateAmbassador federate;
    Member const member(federate);
    auto const object = member->registerObjectInstance(member.ship);
    member->updateAttributeValues(object, {{member.course, {}}}, {});
    EXPECT_THROW(member->updateAttributeValues(object, {{AttributeHandle(), {}}}, {}), AttributeNotDefined);
    EXPECT_THROW(member->updateAttributeValues({}, {{member.course, {}}}, {}), ObjectInstanceNotKnown);
    EXPECT_THROW(member->sendInteraction({}, {}, {}), InteractionClassNotDefined);
    EXPECT_NO_THROW(member->updateAttributeValues(object, {{member.course, {}}}, {}));
}

TEST(Messages, TheReceiverCanReadTheRegionsOfAMessage) {
    struct Federate : NullFederateAmbassador {
#if WSHLA_EDITION == 2010
        void receiveInteraction(InteractionClassHandle, ParameterHandleValueMap const&, VariableLengthData const&,
                                OrderType, TransportationType, SupplementalReceiveInfo info) override {
            RegionHandleSet const* regions = info.hasSentRegions ? &info.sentRegions : nullptr;
#else
        void receiveInteraction(InteractionClassHandle const&, ParameterHandleValueMap const&,
                                VariableLengthData const&, Transportation const&, FederateHandle const&,
                                RegionHandleSet const* regions) override {
#endif
            std::string line = "regions";
            for (auto const& region : regions != nullptr ? *regions : RegionHandleSet()) {
                auto const bounds = rti->getRangeBounds(region, *rti->getDimensionHandleSet(region).begin());
                line += " " + std::to_string(bounds.getLowerBound()) + "-" + std::to_string(bounds.getUpperBound());
            }
            lines.push_back(line);
        }
        RTIambassador* rti = nullptr;
        Lines lines;
    } federate;
    NullFederateAmbassador sending;
    Member const sender(sending);
    Member const receiver(federate);
    federate.rti = receiver.rti.get();
    auto const depth = sender->getDimensionHandle(L"Depth");
    auto const region = sender->createRegion({depth});
    sender->setRangeBounds(region, depth, {10, 20});
    // Cut to 32 bits, this bound would be valid.
    EXPECT_THROW(sender->setRangeBounds(region, depth, {10, (1UL << 32) + 30}), InvalidRangeBound);
    sender->commitRegionModifications({region});
    sender->sendInteractionWithRegions(sender.signal, {}, {region}, {});
    sender->sendInteraction(sender.signal, {}, {});
    receiver.evoke_until([&] { return federate.lines.size() == 2; });
    EXPECT_EQ(federate.lines, (Lines{"regions 10-20", "regions"}));

    auto const object = sender->registerObjectInstanceWithRegions(sender.ship, {{{sender.course}, {region}}});
    EXPECT_THROW(sender->deleteRegion(region), RegionInUseForUpdateOrSubscription);
    sender->unassociateRegionsForUpdates(object, {{{sender.course}, {region}}});
    EXPECT_NO_THROW(sender->deleteRegion(region));
}

} // namespace
